from nurb import *
from system import BEARING, FACE_WIDTH, HOUSING_HEIGHT, OUTPUT_AT, PINION_TEETH


@assembly
def gear_train(shaft=3.0):
    """One 52:15 mesh from the input to output A, midway between floor and lid.

    shaft: diameter of the steel rods
    """
    z = (HOUSING_HEIGHT - FACE_WIDTH) / 2
    # A tooth of the wheel points at the middle of a gap of the pinion.
    wheel = Pos(0, 0, z) * Rot(0, 0, BEARING) * use("input_wheel", shaft=shaft)
    turn = BEARING + 180 + 180 / PINION_TEETH
    pinion = Pos(*OUTPUT_AT, z) * Rot(0, 0, turn) * use("output_pinion", shaft=shaft)
    return wheel, pinion
