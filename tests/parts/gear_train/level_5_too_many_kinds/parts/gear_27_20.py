from nurb import *
from system import gear


@part
def gear_27_20(shaft=2.5):
    """27 teeth under 20 teeth.

    shaft: diameter of the steel rod
    """
    return gear(27, 20, shaft)
