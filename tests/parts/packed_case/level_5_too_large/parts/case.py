from nurb import *
from shell import half


@part
def case(wall=2.3):
    """The lower half, with a pocket for each component of the lower layer.

    wall: thickness of the floor and the sides
    """
    return Pos(0, 0, wall) * half(float(wall), upper=False)
