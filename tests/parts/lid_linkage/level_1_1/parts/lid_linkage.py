from nurb import *
from system import BRACKET_Z, LINK_Z, LONG_BASE, LONG_TIP, SHORT_BASE, SHORT_TIP, along


@assembly
def lid_linkage(screw=2.97):
    """A four-bar that carries the lid off its box, shown closed.

    screw: diameter of the pivot screws
    """
    return [
        use("wall_plate", screw=screw),
        along(SHORT_BASE, SHORT_TIP, LINK_Z) * use("short_link", screw=screw),
        along(LONG_BASE, LONG_TIP, LINK_Z) * use("long_link", screw=screw),
        Pos(0, 0, BRACKET_Z) * use("lid_bracket", screw=screw),
    ]
