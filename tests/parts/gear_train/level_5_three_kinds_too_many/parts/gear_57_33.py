from nurb import *
from system import compound_gear


@part
def gear_57_33(shaft=3.0):
    """A gear with rings of 57 and 33 teeth.

    shaft: diameter of the steel rod it sits on
    """
    return compound_gear(57, 33, shaft)
