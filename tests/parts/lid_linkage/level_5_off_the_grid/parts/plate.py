from nurb import *
from system import PLATE, drill


@part
def plate(screw=2.86):
    """The mounting plate, glued to the wall.

    screw: diameter of the pivot screws
    """
    return drill(Box(*PLATE, align=Align.MIN), "plate", screw)
