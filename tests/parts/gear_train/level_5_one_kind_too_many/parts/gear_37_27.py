from nurb import *
from system import gear


@part
def gear_37_27(shaft=3.2):
    """A wheel of 37 teeth under a pinion of 27.

    shaft: diameter of the steel rod that the gear sits on
    """
    return gear(27, 37, 1, shaft)
