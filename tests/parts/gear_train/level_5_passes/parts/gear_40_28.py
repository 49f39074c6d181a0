from nurb import *
from system import compound_gear


@part
def gear_40_28(shaft=3.2):
    """A ring of 40 teeth on the bed, with a ring of 28 on top.

    shaft: diameter of the steel rod that the gear sits on
    """
    return compound_gear(40, 28, shaft)
