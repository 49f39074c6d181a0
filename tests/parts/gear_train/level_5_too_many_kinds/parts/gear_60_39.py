from nurb import *
from system import gear


@part
def gear_60_39(shaft=2.5):
    """60 teeth under 39 teeth.

    shaft: diameter of the steel rod
    """
    return gear(60, 39, shaft)
