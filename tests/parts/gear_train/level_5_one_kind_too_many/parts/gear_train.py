from nurb import *
from system import FLOOR, LAYER, RING

# part, shaft X, shaft Y, layer of the wheel, pinion down, turn in degrees.
# Lower the gears down their shafts in order of the wheel's layer, lowest first.
GEARS = [
    ("gear_37_27", 0.0000, 0.0000, 2, True, 0.0000),  # 0: input
    ("gear_51_46", 0.1336, -39.0148, 1, True, 3.8295),  # 1: its 51 driven by the 27 of 0
    ("gear_37_27", -10.8588, -79.0783, 0, False, 2.1726),  # 2: its 37 driven by the 46 of 1
    ("gear_51_46", -30.4369, -112.8256, 1, False, 5.7256),  # 3: its 51 driven by the 27 of 2
    (
        "gear_37_27",
        -3.3300,
        -137.3800,
        3,
        True,
        9.5598,
    ),  # 4: output F, its 27 driven by the 46 of 3
    ("gear_31_28", 23.7724, -79.0288, 0, False, 9.1994),  # 5: its 31 driven by the 37 of 2
    (
        "gear_37_27",
        35.2300,
        -109.4500,
        1,
        True,
        7.4024,
    ),  # 6: output G, its 37 driven by the 28 of 5
    ("gear_37_27", 41.1155, -45.6463, 0, False, 3.8090),  # 7: its 37 driven by the 46 of 1
    ("gear_51_46", 84.2171, -54.5813, 0, False, 5.2636),  # 8: its 51 driven by the 37 of 7
    (
        "gear_37_27",
        113.6500,
        -32.9700,
        2,
        True,
        9.1450,
    ),  # 9: output K, its 27 driven by the 46 of 8
    ("gear_50_30", 15.1336, 35.4933, 1, False, 5.8378),  # 10: its 50 driven by the 27 of 0
    ("gear_51_46", 41.6110, 66.2519, 3, True, 4.2424),  # 11: its 51 driven by the 30 of 10
    ("gear_31_28", 40.9079, 103.1918, 1, False, 8.7692),  # 12: its 28 driven by the 46 of 11
    (
        "gear_37_27",
        35.5800,
        137.3700,
        1,
        True,
        8.9366,
    ),  # 13: output H, its 37 driven by the 31 of 12
    (
        "gear_50_30",
        73.0100,
        -90.9300,
        3,
        True,
        2.5188,
    ),  # 14: output J, its 30 driven by the 46 of 8
    ("gear_37_27", 74.5270, 95.5229, 3, True, 5.6336),  # 15: its 37 driven by the 51 of 11
    (
        "gear_40_26",
        70.6500,
        121.7700,
        0,
        False,
        7.8165,
    ),  # 16: output I, its 26 driven by the 27 of 15
    ("gear_51_46", -41.3192, 4.0274, 1, False, 5.6073),  # 17: its 46 driven by the 37 of 0
    ("gear_50_30", -62.4598, 49.9295, 1, False, 6.4327),  # 18: its 50 driven by the 51 of 17
    ("gear_43_32", -91.1643, 27.2467, 3, True, 6.1422),  # 19: its 43 driven by the 30 of 18
    (
        "gear_40_26",
        -120.0600,
        30.5600,
        0,
        False,
        12.4638,
    ),  # 20: output B, its 26 driven by the 32 of 19
    ("gear_40_26", -1.4895, 80.8794, 3, True, 5.9433),  # 21: its 40 driven by the 51 of 11
    (
        "gear_43_32",
        -14.0600,
        107.0300,
        0,
        False,
        7.9542,
    ),  # 22: output E, its 32 driven by the 26 of 21
    ("gear_31_25", -98.5425, 60.4495, 2, True, 3.1722),  # 23: its 25 driven by the 50 of 18
    (
        "gear_43_32",
        -123.5600,
        79.7300,
        3,
        True,
        1.6111,
    ),  # 24: output A, its 32 driven by the 31 of 23
    ("gear_40_26", 38.5072, -2.4495, 2, True, 6.4934),  # 25: its 40 driven by the 37 of 0
    ("gear_50_30", 75.4536, 6.7932, 0, False, 7.1720),  # 26: its 50 driven by the 26 of 25
    ("gear_50_30", 122.0993, 24.9469, 0, False, 2.9584),  # 27: its 50 driven by the 50 of 26
    (
        "gear_37_27",
        144.2000,
        50.1800,
        2,
        True,
        8.1059,
    ),  # 28: output L, its 37 driven by the 30 of 27
    ("gear_57_34", -34.2737, -35.3625, 3, True, 0.3924),  # 29: its 34 driven by the 46 of 17
    ("gear_31_25", -78.0325, -40.7160, 3, True, 7.4658),  # 30: its 31 driven by the 57 of 29
    (
        "gear_43_32",
        -110.5100,
        -51.0600,
        1,
        True,
        6.8529,
    ),  # 31: output C, its 43 driven by the 25 of 30
    ("gear_46_12", -50.0799, -66.0525, 1, False, 28.9507),  # 32: its 12 driven by the 57 of 29
    (
        "gear_31_25",
        -78.5100,
        -87.4300,
        3,
        True,
        1.2421,
    ),  # 33: output D, its 25 driven by the 46 of 32
]


@assembly
def gear_train(shaft=3.2):
    """The gears of the clockwork display, in the housing's coordinates.

    shaft: diameter of the steel rods that the gears sit on
    """
    placed = []
    for name, x, y, layer, flipped, turn in GEARS:
        z = FLOOR + layer * LAYER + (RING if flipped else 0)
        body = Rot(180 if flipped else 0, 0, 0) * use(name, shaft=float(shaft))
        placed.append(Pos(x, y, z) * Rot(0, 0, turn) * body)
    return placed
