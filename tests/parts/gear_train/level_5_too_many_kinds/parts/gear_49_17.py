from nurb import *
from system import gear


@part
def gear_49_17(shaft=2.5):
    """49 teeth under 17 teeth.

    shaft: diameter of the steel rod
    """
    return gear(49, 17, shaft)
