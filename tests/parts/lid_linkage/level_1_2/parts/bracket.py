from nurb import *
from system import BRACKET_THICK, BRACKET_Z, LID_MIDDLE, LID_Z, LONG, SHORT, bar, bored


@part
def bracket(screw=3.2):
    """screw: diameter of the pivot screws"""
    x, y = LID_MIDDLE
    outline = (
        Pos(x, y) * RectangleRounded(56, 22, 4)
        + bar(SHORT[1], (x - 16, y), 16)
        + bar(LONG[1], (LONG[1][0], y), 16)
    )
    # The glue pad stays inside the lid's outline, so it never meets the box.
    pad = Pos(x, y) * RectangleRounded(48, 12, 2)
    body = extrude(outline, BRACKET_THICK) + extrude(pad, LID_Z - BRACKET_Z)
    return bored(body, (LONG[1], SHORT[1]), screw)
