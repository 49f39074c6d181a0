from nurb import *
from system import BRACKET_Z, LINK_Z, LOWER_FIXED, LOWER_MOVING, UPPER_FIXED, UPPER_MOVING, heading


@assembly
def lid_linkage(screw=3.07):
    """A four-bar that carries the lid off its box, shown closed.

    screw: diameter of the pivot screws
    """

    def link(name, fixed, moving):
        return Pos(*fixed, LINK_Z) * Rot(0, 0, heading(fixed, moving)) * use(name, screw=screw)

    return (
        use("plate", screw=screw),
        link("upper_link", UPPER_FIXED, UPPER_MOVING),
        link("lower_link", LOWER_FIXED, LOWER_MOVING),
        Pos(0, 0, BRACKET_Z) * use("bracket", screw=screw),
    )
