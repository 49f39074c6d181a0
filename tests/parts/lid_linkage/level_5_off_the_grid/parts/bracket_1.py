from nurb import *
from system import link


@part
def bracket_1(screw=2.86):
    """Carries lid 1 on its post.

    screw: diameter of the pivot screws
    """
    return link("bracket_1", screw)
