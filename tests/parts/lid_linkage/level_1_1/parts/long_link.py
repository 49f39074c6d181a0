from nurb import *
from system import LONG, link


@part
def long_link(screw=3.11):
    """The long link from plate to bracket.

    screw: diameter of the pivot screws
    """
    return link(LONG, screw)
