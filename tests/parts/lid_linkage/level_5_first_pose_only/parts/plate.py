from nurb import *
from system import PLATE, POINTS, THICK, drill


@part
def plate(screw=2.86):
    """The mounting plate, glued to the wall.

    screw: diameter of the pivot screws
    """
    body = Box(*PLATE, THICK, align=(Align.MIN,) * 3)
    return drill(body, [n for n in POINTS if "base" in n], screw)
