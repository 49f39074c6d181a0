from nurb import *
from system import compound_gear


@part
def gear_56_30(shaft=3.2):
    """A ring of 56 teeth on the bed, with a ring of 30 on top.

    shaft: diameter of the steel rod that the gear sits on
    """
    return compound_gear(56, 30, shaft)
