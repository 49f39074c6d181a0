from nurb import *
from system import compound_gear


@part
def gear_59_42(shaft=3.2):
    """A ring of 59 teeth on the bed, with a ring of 42 on top.

    shaft: diameter of the steel rod that the gear sits on
    """
    return compound_gear(59, 42, shaft)
