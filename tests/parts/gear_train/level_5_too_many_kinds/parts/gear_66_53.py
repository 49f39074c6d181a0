from nurb import *
from system import gear


@part
def gear_66_53(shaft=2.5):
    """66 teeth under 53 teeth.

    shaft: diameter of the steel rod
    """
    return gear(66, 53, shaft)
