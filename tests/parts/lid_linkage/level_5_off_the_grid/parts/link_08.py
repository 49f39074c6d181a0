from nurb import *
from system import link


@part
def link_08(screw=2.86):
    """A flat link.

    screw: diameter of the pivot screws
    """
    return link("link_08", screw)
