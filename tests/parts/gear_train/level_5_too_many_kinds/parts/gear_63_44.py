from nurb import *
from system import gear


@part
def gear_63_44(shaft=2.5):
    """63 teeth under 44 teeth.

    shaft: diameter of the steel rod
    """
    return gear(63, 44, shaft)
