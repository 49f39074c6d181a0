from nurb import *
from system import link


@part
def bracket_3(screw=2.86):
    """Carries lid 3 on its post.

    screw: diameter of the pivot screws
    """
    return link("bracket_3", screw)
