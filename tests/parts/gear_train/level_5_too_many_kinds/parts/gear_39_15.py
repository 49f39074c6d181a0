from nurb import *
from system import gear


@part
def gear_39_15(shaft=2.5):
    """39 teeth under 15 teeth.

    shaft: diameter of the steel rod
    """
    return gear(39, 15, shaft)
