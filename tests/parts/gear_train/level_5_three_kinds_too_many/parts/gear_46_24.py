from nurb import *
from system import compound_gear


@part
def gear_46_24(shaft=3.0):
    """A gear with rings of 46 and 24 teeth.

    shaft: diameter of the steel rod it sits on
    """
    return compound_gear(46, 24, shaft)
