from nurb import *
from system import gear


@part
def gear_31_25(shaft=3.2):
    """A wheel of 31 teeth under a pinion of 25.

    shaft: diameter of the steel rod that the gear sits on
    """
    return gear(25, 31, 2, shaft)
