from nurb import *
from system import compound_gear


@part
def gear_25_10(shaft=3.2):
    """A ring of 25 teeth on the bed, with a ring of 10 on top.

    shaft: diameter of the steel rod that the gear sits on
    """
    return compound_gear(25, 10, shaft)
