"""Words for the kinds of size that a parameter's meaning can name, as regular expressions."""

THICKNESS = "thick|material|width|wide"
DIAMETER = "diameter|across|size|width|wide"
LENGTH = "length|long|far|much|reach|exten|along"
DEPTH = "depth|deep|height|high|tall|far|length"

FLOOR = (
    "floor|under|below|beneath|bottom|base|cap|closed|shelf|rests|lies",
    f"{THICKNESS}|height|solid",
)
WALL = "wall|side|beside|flank|cheek|a?round|outside", THICKNESS
