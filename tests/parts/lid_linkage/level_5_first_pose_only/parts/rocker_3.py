from nurb import *
from system import link


@part
def rocker_3(screw=2.86):
    """Rocker 3, flat on the bed.

    screw: diameter of the pivot screws
    """
    return link("rocker_3", screw)
