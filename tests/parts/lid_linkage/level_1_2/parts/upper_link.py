from nurb import *
from system import LINK, LINK_THICK, bar, drill


@part
def upper_link(screw=3.07):
    """The upper link, from the plate to the bracket.

    screw: diameter of the pivot screws
    """
    ends = [(0, 0), (LINK, 0)]
    return drill(extrude(bar(*ends), LINK_THICK), ends, screw)
