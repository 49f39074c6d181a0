from nurb import *
from system import link


@part
def crank(screw=2.86):
    """Crank, flat on the bed.

    screw: diameter of the pivot screws
    """
    return link("crank", screw)
