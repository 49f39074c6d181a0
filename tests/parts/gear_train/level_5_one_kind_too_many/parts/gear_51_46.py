from nurb import *
from system import gear


@part
def gear_51_46(shaft=3.2):
    """A wheel of 51 teeth under a pinion of 46.

    shaft: diameter of the steel rod that the gear sits on
    """
    return gear(46, 51, 1, shaft)
