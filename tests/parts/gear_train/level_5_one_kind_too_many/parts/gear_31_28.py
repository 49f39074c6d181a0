from nurb import *
from system import gear


@part
def gear_31_28(shaft=3.2):
    """A wheel of 31 teeth under a pinion of 28.

    shaft: diameter of the steel rod that the gear sits on
    """
    return gear(28, 31, 1, shaft)
