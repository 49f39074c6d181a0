from nurb import *
from system import gear


@part
def gear_57_34(shaft=3.2):
    """A wheel of 57 teeth under a pinion of 34.

    shaft: diameter of the steel rod that the gear sits on
    """
    return gear(34, 57, 1, shaft)
