from nurb import *
from system import BRACKET_Z, LONG, SHORT, link_place


@assembly
def lid_linkage(screw=3.11):
    """A four-bar that carries the lid off its box, shown closed.

    screw: diameter of the pivot screws
    """
    screw = float(screw)
    return (
        use("plate", screw=screw),
        link_place(SHORT) * use("short_link", screw=screw),
        link_place(LONG) * use("long_link", screw=screw),
        Pos(0, 0, BRACKET_Z) * use("bracket", screw=screw),
    )
