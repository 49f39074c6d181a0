from nurb import *
from system import link


@part
def rocker_1(screw=2.86):
    """Rocker 1, flat on the bed.

    screw: diameter of the pivot screws
    """
    return link("rocker_1", screw)
