from nurb import *
from system import LONG, link


@part
def long_link(screw=2.97):
    """The long link from the plate to the bracket.

    screw: diameter of the pivot screws
    """
    return link(LONG, screw)
