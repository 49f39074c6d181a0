from nurb import *
from system import (
    BRACKET_THICK,
    BRACKET_Z,
    LID_MIDDLE,
    LID_Z,
    LOWER_MOVING,
    ON_BED,
    UPPER_MOVING,
    WIDTH,
    drill,
)


@part
def bracket(screw=3.07):
    """A triangular frame with a raised pad that the lid is glued to.

    screw: diameter of the pivot screws
    """
    corners = Polygon(LID_MIDDLE, LOWER_MOVING, UPPER_MOVING, align=None)
    frame = offset(corners, WIDTH / 2) - offset(corners, -WIDTH / 2)
    body = extrude(frame, BRACKET_THICK, dir=(0, 0, 1))
    body += Pos(*LID_MIDDLE) * Cylinder(WIDTH / 2, LID_Z - BRACKET_Z, align=ON_BED)
    return drill(body, [UPPER_MOVING, LOWER_MOVING], screw)
