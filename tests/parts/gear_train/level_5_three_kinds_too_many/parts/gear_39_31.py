from nurb import *
from system import compound_gear


@part
def gear_39_31(shaft=3.0):
    """A gear with rings of 39 and 31 teeth.

    shaft: diameter of the steel rod it sits on
    """
    return compound_gear(39, 31, shaft)
