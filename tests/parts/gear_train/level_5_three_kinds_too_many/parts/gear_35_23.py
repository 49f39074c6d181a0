from nurb import *
from system import compound_gear


@part
def gear_35_23(shaft=3.0):
    """A gear with rings of 35 and 23 teeth.

    shaft: diameter of the steel rod it sits on
    """
    return compound_gear(35, 23, shaft)
