from math import atan2, degrees

from nurb import *
from system import INPUT_AT, LIFT, OUTPUT_AT, OUTPUT_TEETH


@assembly
def gear_train(shaft=3.0):
    """One 10:22 mesh, in housing coordinates.

    shaft: diameter of the steel rods
    """
    line = degrees(atan2(OUTPUT_AT[1] - INPUT_AT[1], OUTPUT_AT[0] - INPUT_AT[0]))
    # An input tooth points along the line of centres, into the middle of a gap.
    driver = Pos(*INPUT_AT, LIFT) * Rot(0, 0, line) * use("input_gear", shaft=shaft)
    driven = (
        Pos(*OUTPUT_AT, LIFT)
        * Rot(0, 0, line + 180 + 180 / OUTPUT_TEETH)
        * use("output_gear", shaft=shaft)
    )
    return [driver, driven]
