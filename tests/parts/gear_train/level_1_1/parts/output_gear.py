from nurb import *
from system import INPUT_ADDENDUM, OUTPUT_ADDENDUM, OUTPUT_TEETH, OUTPUT_TOOTH, spur_gear


@part
def output_gear(shaft=3.0):
    """The gear glued to the output shaft.

    shaft: diameter of the steel rod
    """
    return spur_gear(OUTPUT_TEETH, OUTPUT_TOOTH, OUTPUT_ADDENDUM, INPUT_ADDENDUM, shaft)
