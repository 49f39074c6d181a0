from nurb import *
from system import GROUND_A, GROUND_B, PLATE, bored


@part
def mounting_plate(screw=2.88):
    """The plate that is glued to the wall.

    screw: diameter of the pivot screws
    """
    return bored(Box(*PLATE, align=Align.MIN), (GROUND_A, GROUND_B), screw)
