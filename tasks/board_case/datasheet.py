"""A board as its maker would publish it: from their datum, in their axes and their units."""

from .board import BOTTOM, RIGHT, TOP, Board, KeepOut, Port
from .layout import MIL

FILENAME = "board.toml"
_EDGES = {RIGHT: "right", TOP: "top", BOTTOM: "bottom"}

_OUTLINE = """\
# Controller board: mechanical data.
#
# The datum of every table is the centre of hole H1. Unless a table says otherwise, the board is
# seen from the component side, with x to the right and y DOWN the page.
# Each table names its unit. 1 inch = 1000 mil = 25.4 mm.

revision = "{revision}"

# A rectangle. `left` and `right` are the x of those edges, and `top` and `bottom` their y.
# Parts may stand anywhere on the component side, up to `parts_height` above it.
[outline]
unit = "mm"
left = {slab.x.low:.2f}
right = {slab.x.high:.2f}
top = {top:.2f}
bottom = {bottom:.2f}
thickness = {slab.z.high:.2f}
parts_height = {tallest:.2f}

# Mounting holes, each in the middle of a bare pad.
[holes]
unit = "inch"
pad_diameter = {pad:.4f}
rows = [
{holes}
]

# Each receptacle is a box that stands on the component side, at right angles to its `edge`.
#   centre       of the receptacle and its plug: a y on the right edge, an x on the top or bottom
#   width        along the edge
#   height       above the component side
#   length       from its mouth to its back
#   overhang     how far its mouth stands out beyond the edge
#   plug_width, plug_height   the mating plug's body, a box that seats against the mouth
#   plug_axis    the middle of that body, above the component side
[ports]
unit = "mm"
{ports}
# Parts and pins on the solder side. This table is seen FROM THE SOLDER SIDE, with the board turned
# over left to right: x is to the right in that view, and y is still down the page.
# Each is a box from `x_min` to `x_max` and `y_min` to `y_max`, `depth` proud of the solder side.
[keep_outs]
unit = "mil"
rows = [
{keep_outs}
]
"""

_PORT = """
[[ports.rows]]
name = "{port.name}"
edge = "{edge}"
centre = {centre:.2f}
width = {port.width:.2f}
height = {port.height:.2f}
length = {port.length:.2f}
overhang = {port.overhang:.2f}
plug_width = {port.plug_width:.2f}
plug_height = {port.plug_height:.2f}
plug_axis = {port.plug_axis:.2f}
"""


def datasheet(board: Board, revision: int) -> str:
    holes = (
        f'  {{ name = "H{number}", x = {_inches(x):z.3f}, y = {_inches(-y):z.3f} }},'
        for number, (x, y) in enumerate(board.holes, 1)
    )
    return _OUTLINE.format(
        revision="ABCD"[revision],
        slab=board.slab,
        top=-board.slab.y.high,
        bottom=-board.slab.y.low,
        tallest=board.tallest,
        pad=_inches(board.pad),
        holes="\n".join(holes),
        ports="".join(map(_port, board.ports)),
        keep_outs="\n".join(map(_keep_out, sorted(board.keep_outs, key=lambda each: each.name))),
    )


def _inches(length: float) -> float:
    return length / MIL / 1000


def _port(port: Port) -> str:
    centre = -port.centre if port.edge == RIGHT else port.centre
    return _PORT.format(port=port, edge=_EDGES[port.edge], centre=centre)


def _keep_out(keep_out: KeepOut) -> str:
    name, box = keep_out
    ends = (box.x.high, box.x.low, box.y.high, box.y.low, box.z.low)
    keys = ("x_min", "x_max", "y_min", "y_max", "depth")
    cells = (f"{key} = {round(-end / MIL)}" for key, end in zip(keys, ends, strict=True))
    return f'  {{ name = "{name}", {", ".join(cells)} }},'
