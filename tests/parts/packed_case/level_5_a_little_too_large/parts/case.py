from nurb import *
from shell import half, print_pose


@part
def case(wall=2.2):
    """The case, as it prints.

    wall: thickness of the outer walls and the plate
    """
    return print_pose(wall, False) * half(wall, False)
