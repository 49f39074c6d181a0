from nurb import *
from system import link


@part
def bracket_2(screw=2.86):
    """Carries lid 2 on its post.

    screw: diameter of the pivot screws
    """
    return link("bracket_2", screw)
