from nurb import *
from system import compound_gear


@part
def gear_43_24(shaft=3.2):
    """A ring of 43 teeth on the bed, with a ring of 24 on top.

    shaft: diameter of the steel rod that the gear sits on
    """
    return compound_gear(43, 24, shaft)
