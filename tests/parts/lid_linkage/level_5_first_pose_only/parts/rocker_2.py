from nurb import *
from system import link


@part
def rocker_2(screw=2.86):
    """Rocker 2, flat on the bed.

    screw: diameter of the pivot screws
    """
    return link("rocker_2", screw)
