from nurb import *
from system import compound_gear


@part
def gear_54_40(shaft=3.0):
    """A gear with rings of 54 and 40 teeth.

    shaft: diameter of the steel rod it sits on
    """
    return compound_gear(54, 40, shaft)
