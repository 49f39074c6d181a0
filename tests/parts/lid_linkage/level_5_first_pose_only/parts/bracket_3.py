from nurb import *
from system import link


@part
def bracket_3(screw=2.86):
    """Bracket 3, flat on the bed.

    screw: diameter of the pivot screws
    """
    return link("bracket_3", screw)
