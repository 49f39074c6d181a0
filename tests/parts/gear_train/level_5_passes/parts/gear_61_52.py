from nurb import *
from system import compound_gear


@part
def gear_61_52(shaft=3.2):
    """A ring of 61 teeth on the bed, with a ring of 52 on top.

    shaft: diameter of the steel rod that the gear sits on
    """
    return compound_gear(61, 52, shaft)
