from nurb import *
from system import gear


@part
def gear_52_36(shaft=2.5):
    """52 teeth under 36 teeth.

    shaft: diameter of the steel rod
    """
    return gear(52, 36, shaft)
