from nurb import *
from system import LONG, PLATE, SHORT, plate_with_bores


@part
def plate(screw=3.11):
    """The mounting plate, glued to the wall.

    screw: diameter of the pivot screws
    """
    outline = Rectangle(*PLATE, align=(Align.MIN, Align.MIN))
    return plate_with_bores(outline, [SHORT[0], LONG[0]], screw)
