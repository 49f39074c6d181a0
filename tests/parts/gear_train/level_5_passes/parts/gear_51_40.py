from nurb import *
from system import compound_gear


@part
def gear_51_40(shaft=3.2):
    """A ring of 51 teeth on the bed, with a ring of 40 on top.

    shaft: diameter of the steel rod that the gear sits on
    """
    return compound_gear(51, 40, shaft)
