from nurb import *
from system import gear


@part
def gear_46_37(shaft=2.5):
    """46 teeth under 37 teeth.

    shaft: diameter of the steel rod
    """
    return gear(46, 37, shaft)
