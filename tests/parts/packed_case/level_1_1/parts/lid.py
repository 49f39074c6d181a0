from nurb import *
from system import UP, blank, screws


@part
def lid(wall=2.0):
    """The flat lid, with four M3 clearance holes.

    wall: thickness of the lid, and of the case walls that it covers
    """
    body = blank(wall, wall)
    for x, y in screws():
        body -= Pos(x, y, -1) * Cylinder(3.5 / 2, wall + 2, align=UP)
    return body
