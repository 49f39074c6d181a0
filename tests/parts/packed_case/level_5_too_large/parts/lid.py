from nurb import *
from shell import INSIDE, half


@part
def lid(wall=2.3):
    """The upper half, printed top down, with a pocket for each upper component.

    wall: thickness of the top and the sides
    """
    return Pos(0, 0, INSIDE[2] + wall) * Rot(180, 0, 0) * half(float(wall), upper=True)
