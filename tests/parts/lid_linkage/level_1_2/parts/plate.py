from nurb import *
from system import LOWER_FIXED, PLATE, UPPER_FIXED, drill


@part
def plate(screw=3.07):
    """The mounting plate, glued to the wall.

    screw: diameter of the pivot screws
    """
    return drill(Box(*PLATE, align=Align.MIN), [UPPER_FIXED, LOWER_FIXED], screw)
