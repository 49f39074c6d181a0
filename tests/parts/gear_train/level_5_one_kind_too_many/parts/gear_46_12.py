from nurb import *
from system import gear


@part
def gear_46_12(shaft=3.2):
    """A wheel of 46 teeth under a pinion of 12.

    shaft: diameter of the steel rod that the gear sits on
    """
    return gear(12, 46, 2, shaft)
