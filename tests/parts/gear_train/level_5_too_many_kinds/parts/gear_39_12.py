from nurb import *
from system import gear


@part
def gear_39_12(shaft=2.5):
    """39 teeth under 12 teeth.

    shaft: diameter of the steel rod
    """
    return gear(39, 12, shaft)
