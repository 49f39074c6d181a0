from nurb import *
from system import INPUT_ADDENDUM, INPUT_TEETH, INPUT_TOOTH, OUTPUT_ADDENDUM, spur_gear


@part
def input_gear(shaft=3.0):
    """The gear glued to the input shaft.

    shaft: diameter of the steel rod
    """
    return spur_gear(INPUT_TEETH, INPUT_TOOTH, INPUT_ADDENDUM, OUTPUT_ADDENDUM, shaft)
