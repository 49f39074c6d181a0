from nurb import *
from system import link


@part
def bracket_2(screw=2.86):
    """Bracket 2, flat on the bed.

    screw: diameter of the pivot screws
    """
    return link("bracket_2", screw)
