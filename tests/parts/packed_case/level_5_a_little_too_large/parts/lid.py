from nurb import *
from shell import half, print_pose


@part
def lid(wall=2.2):
    """The lid, as it prints.

    wall: thickness of the outer walls and the plate
    """
    return print_pose(wall, True) * half(wall, True)
