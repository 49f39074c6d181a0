from nurb import *
from system import gear


@part
def gear_36_19(shaft=2.5):
    """36 teeth under 19 teeth.

    shaft: diameter of the steel rod
    """
    return gear(36, 19, shaft)
