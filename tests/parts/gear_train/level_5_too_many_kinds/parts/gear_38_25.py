from nurb import *
from system import gear


@part
def gear_38_25(shaft=2.5):
    """38 teeth under 25 teeth.

    shaft: diameter of the steel rod
    """
    return gear(38, 25, shaft)
