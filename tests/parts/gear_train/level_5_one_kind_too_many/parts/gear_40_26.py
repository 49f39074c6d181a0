from nurb import *
from system import gear


@part
def gear_40_26(shaft=3.2):
    """A wheel of 40 teeth under a pinion of 26.

    shaft: diameter of the steel rod that the gear sits on
    """
    return gear(26, 40, 2, shaft)
