from nurb import *
from system import PINION_TEETH, spur_gear


@part
def output_pinion(shaft=3.0):
    """The 15-tooth gear, glued on output A.

    shaft: diameter of the steel rod through the gear
    """
    return spur_gear(PINION_TEETH, 0.512, shaft)
