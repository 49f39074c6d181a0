from nurb import *
from system import WHEEL_TEETH, spur_gear


@part
def input_wheel(shaft=3.0):
    """The 52-tooth gear, glued on the input shaft.

    shaft: diameter of the steel rod through the gear
    """
    return spur_gear(WHEEL_TEETH, 0.488, shaft)
