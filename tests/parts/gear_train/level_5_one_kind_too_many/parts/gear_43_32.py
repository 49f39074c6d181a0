from nurb import *
from system import gear


@part
def gear_43_32(shaft=3.2):
    """A wheel of 43 teeth under a pinion of 32.

    shaft: diameter of the steel rod that the gear sits on
    """
    return gear(32, 43, 1, shaft)
