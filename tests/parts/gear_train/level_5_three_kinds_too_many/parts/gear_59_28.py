from nurb import *
from system import compound_gear


@part
def gear_59_28(shaft=3.0):
    """A gear with rings of 59 and 28 teeth.

    shaft: diameter of the steel rod it sits on
    """
    return compound_gear(59, 28, shaft)
