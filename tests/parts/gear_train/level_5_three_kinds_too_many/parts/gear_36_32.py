from nurb import *
from system import compound_gear


@part
def gear_36_32(shaft=3.0):
    """A gear with rings of 36 and 32 teeth.

    shaft: diameter of the steel rod it sits on
    """
    return compound_gear(36, 32, shaft)
