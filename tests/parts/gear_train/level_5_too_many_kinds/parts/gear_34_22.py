from nurb import *
from system import gear


@part
def gear_34_22(shaft=2.5):
    """34 teeth under 22 teeth.

    shaft: diameter of the steel rod
    """
    return gear(34, 22, shaft)
