from nurb import *
from system import compound_gear


@part
def gear_41_32(shaft=3.0):
    """A gear with rings of 41 and 32 teeth.

    shaft: diameter of the steel rod it sits on
    """
    return compound_gear(41, 32, shaft)
