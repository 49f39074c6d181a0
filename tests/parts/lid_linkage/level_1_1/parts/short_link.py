from nurb import *
from system import SHORT, link


@part
def short_link(screw=3.11):
    """The short link from plate to bracket.

    screw: diameter of the pivot screws
    """
    return link(SHORT, screw)
