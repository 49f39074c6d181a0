from nurb import *
from system import compound_gear


@part
def gear_48_27(shaft=3.0):
    """A gear with rings of 48 and 27 teeth.

    shaft: diameter of the steel rod it sits on
    """
    return compound_gear(48, 27, shaft)
