from nurb import *
from system import BRACKET_Z, LINK_Z, LONG, SHORT, heading


@assembly
def lid_linkage(screw=3.2):
    """Four-bar linkage that carries the lid off its box, shown closed.

    screw: diameter of the pivot screws
    """
    screw = float(screw)
    return (
        use("plate", screw=screw),
        Pos(*LONG[0], LINK_Z) * Rot(0, 0, heading(*LONG)) * use("long_link", screw=screw),
        Pos(*SHORT[0], LINK_Z) * Rot(0, 0, heading(*SHORT)) * use("short_link", screw=screw),
        Pos(0, 0, BRACKET_Z) * use("bracket", screw=screw),
    )
