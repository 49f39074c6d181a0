from nurb import *
from system import GAP, LINK_Z, LONG_BASE, SHORT_BASE, WIDTH, at, drill


@part
def wall_plate(screw=2.97):
    """The plate that is glued to the wall, with a boss under each link.

    screw: diameter of the pivot screws
    """
    body = Box(126.0, 132.4, 3.0, align=Align.MIN)
    for p in (SHORT_BASE, LONG_BASE):
        body += extrude(at(p) * Circle(WIDTH / 2), LINK_Z - GAP)
    return drill(body, (SHORT_BASE, LONG_BASE), screw)
