from nurb import *
from system import compound_gear


@part
def gear_43_33(shaft=3.0):
    """A gear with rings of 43 and 33 teeth.

    shaft: diameter of the steel rod it sits on
    """
    return compound_gear(43, 33, shaft)
