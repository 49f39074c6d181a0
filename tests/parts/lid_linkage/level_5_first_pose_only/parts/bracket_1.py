from nurb import *
from system import link


@part
def bracket_1(screw=2.86):
    """Bracket 1, flat on the bed.

    screw: diameter of the pivot screws
    """
    return link("bracket_1", screw)
