from nurb import *
from system import BRACKET_Z, LID_MIDDLE, LID_Z, LONG, SHORT, WIDTH, plate_with_bores


@part
def bracket(screw=3.11):
    """A frame joining both links, with a raised pad that the lid is glued to.

    screw: diameter of the pivot screws
    """
    x, y = LID_MIDDLE
    centreline = Polygon((x - 22, y), (x + 22, y), SHORT[1], LONG[1], align=None)
    window = fillet(offset(centreline, -WIDTH / 2).vertices(), 4.0)
    outline = offset(centreline, WIDTH / 2) - window
    frame = plate_with_bores(outline, [SHORT[1], LONG[1]], screw)
    pad = extrude(Pos(x, y) * RectangleRounded(44.0, 10.0, 2.0), LID_Z - BRACKET_Z)
    return frame + pad
