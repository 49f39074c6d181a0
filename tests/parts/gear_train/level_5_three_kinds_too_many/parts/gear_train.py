from nurb import *
from system import FACE, GAP

# In assembly order: part, X, Y, Z of its underside, large ring on top, turn in degrees.
GEARS = [
    ("gear_46_24", 0.0000, 0.0000, 1.3, False, 0.0000),  # input
    ("gear_57_33", -47.7400, 100.7200, 1.3, False, 1.9561),  # output E, driven by shaft 29
    ("gear_43_33", -27.7600, -122.1600, 1.3, False, 5.3644),  # output F, driven by shaft 26
    ("gear_43_33", 39.0200, 104.6900, 1.3, False, 5.4611),  # output G, driven by shaft 32
    ("gear_46_24", 76.3200, -104.7600, 1.3, False, 6.1223),  # output H, driven by shaft 33
    ("gear_48_27", 97.1066, 34.6969, 1.3, False, 6.4285),  # shaft 34, driven by shaft 14
    ("gear_43_33", 44.2464, 4.8368, 1.3, False, 4.5401),  # shaft 22, driven by input
    ("gear_41_32", -23.1247, 36.8539, 1.3, False, 4.4710),  # shaft 15, driven by input
    ("gear_43_33", -43.4194, -9.7927, 1.3, False, 5.3759),  # shaft 16, driven by input
    ("gear_54_40", 38.8426, -71.6474, 1.3, False, 1.3372),  # shaft 33, driven by shaft 21
    ("gear_43_33", -10.6946, -82.6805, 1.3, False, 10.6724),  # shaft 26, driven by shaft 21
    ("gear_35_23", -3.7156, -29.2752, 5.4, False, 0.6640),  # shaft 13, driven by input
    ("gear_41_24", -86.6100, 68.5000, 1.3, True, 8.1014),  # output C, driven by shaft 24
    ("gear_36_32", -3.2677, 102.4211, 1.3, True, 8.2329),  # shaft 29, driven by shaft 31
    ("gear_57_33", 101.6200, -81.7900, 9.5, True, 1.9038),  # output J, driven by shaft 30
    ("gear_59_28", 86.6300, 71.4100, 9.5, True, 4.6972),  # output I, driven by shaft 19
    ("gear_35_23", 130.3200, 47.2600, 1.3, True, 3.5869),  # output L, driven by shaft 34
    ("gear_41_32", 75.1239, 15.0094, 5.4, True, 4.2320),  # shaft 14, driven by shaft 22
    ("gear_36_32", -6.6065, 66.5736, 5.4, False, 6.1249),  # shaft 31, driven by shaft 15
    ("gear_41_32", -69.6165, -35.9357, 5.4, False, 6.5417),  # shaft 17, driven by shaft 16
    ("gear_46_24", -66.1893, 22.4962, 5.4, False, 3.7545),  # shaft 25, driven by shaft 16
    ("gear_46_24", 38.1992, -23.0245, 5.4, True, 13.4231),  # shaft 20, driven by shaft 22
    ("gear_41_24", -51.8846, -72.9140, 5.4, False, 5.1833),  # shaft 28, driven by shaft 17
    ("gear_46_24", 8.4618, -61.5653, 5.4, True, 1.3142),  # shaft 21, driven by shaft 13
    ("gear_43_33", 117.0641, 12.5886, 9.5, False, 6.2557),  # shaft 18, driven by shaft 14
    ("gear_41_32", 29.2016, 73.6981, 5.4, True, 6.4745),  # shaft 32, driven by shaft 31
    ("gear_43_33", -106.4749, -42.8964, 9.5, False, 1.2266),  # shaft 23, driven by shaft 17
    ("gear_59_28", -52.1079, 67.6161, 5.4, True, 3.8064),  # shaft 24, driven by shaft 31
    ("gear_43_33", -96.2519, 37.3002, 9.5, False, 3.1004),  # shaft 27, driven by shaft 25
    ("gear_39_31", 65.3480, -50.3368, 9.5, True, 7.2355),  # shaft 30, driven by shaft 20
    ("gear_43_33", -71.9800, -99.7300, 9.5, False, 0.3915),  # output D, driven by shaft 28
    ("gear_46_24", 104.7700, -24.9600, 9.5, True, 1.5509),  # output K, driven by shaft 18
    ("gear_41_32", 48.0867, 39.5445, 9.5, True, 10.7579),  # shaft 19, driven by shaft 14
    ("gear_46_24", -145.9700, -41.8100, 9.5, True, 4.2401),  # output A, driven by shaft 23
    ("gear_46_24", -132.1100, 20.7100, 9.5, True, 1.2852),  # output B, driven by shaft 27
]


@assembly
def gear_train(shaft=3.0):
    """The gears of the clockwork display, in the housing's coordinates.

    shaft: diameter of the steel rods
    """
    placed = []
    for name, x, y, z, flipped, turn in GEARS:
        gear = use(name, shaft=float(shaft))
        if flipped:
            gear = Pos(0, 0, 2 * FACE + GAP) * Rot(180, 0, 0) * gear
        placed.append(Pos(x, y, z) * Rot(0, 0, turn) * gear)
    return tuple(placed)
