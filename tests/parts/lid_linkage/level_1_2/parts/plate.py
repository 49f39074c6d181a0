from nurb import *
from system import LONG, PLATE_THICK, SHORT, bored


@part
def plate(screw=3.2):
    """screw: diameter of the pivot screws"""
    body = Box(132.0, 124.1, PLATE_THICK, align=Align.MIN)
    return bored(body, (LONG[0], SHORT[0]), screw)
