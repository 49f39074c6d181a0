from nurb import *
from system import SHORT, link


@part
def short_link(screw=2.97):
    """The short link from the plate to the bracket.

    screw: diameter of the pivot screws
    """
    return link(SHORT, screw)
