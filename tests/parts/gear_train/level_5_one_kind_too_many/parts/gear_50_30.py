from nurb import *
from system import gear


@part
def gear_50_30(shaft=3.2):
    """A wheel of 50 teeth under a pinion of 30.

    shaft: diameter of the steel rod that the gear sits on
    """
    return gear(30, 50, 2, shaft)
