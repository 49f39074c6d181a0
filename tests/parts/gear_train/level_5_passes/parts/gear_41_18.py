from nurb import *
from system import compound_gear


@part
def gear_41_18(shaft=3.2):
    """A ring of 41 teeth on the bed, with a ring of 18 on top.

    shaft: diameter of the steel rod that the gear sits on
    """
    return compound_gear(41, 18, shaft)
