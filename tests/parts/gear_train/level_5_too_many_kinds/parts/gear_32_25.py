from nurb import *
from system import gear


@part
def gear_32_25(shaft=2.5):
    """32 teeth under 25 teeth.

    shaft: diameter of the steel rod
    """
    return gear(32, 25, shaft)
