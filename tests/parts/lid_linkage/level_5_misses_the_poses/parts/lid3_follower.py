from nurb import *
from system import link


@part
def lid3_follower(screw=2.88):
    """A link that is also a lid's bracket.

    screw: diameter of the pivot screws
    """
    return link("lid3_follower", screw)
