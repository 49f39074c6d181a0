from nurb import *
from system import RING, STEP

# part, x, y, underside z, big ring on top, turn in degrees.
# Lower them by underside z; at equal z, those with the big ring below go first.
LAYOUT = [
    ("gear_52_36", 0.0000, 0.0000, 11.42, True, 0.0000),  # 0: input
    ("gear_52_36", -43.7443, -4.7458, 7.28, True, 242.4015),  # 1: driven by 0
    ("gear_34_22", -58.5798, -36.4472, 3.14, True, 41.1194),  # 2: driven by 1
    ("gear_34_22", -60.4557, -64.3853, 7.28, True, 229.4008),  # 3: driven by 2
    ("gear_34_22", -51.9400, -91.0600, 11.42, True, 353.2670),  # 4: driven by 3, output E
    ("gear_32_25", -83.6400, -60.5400, 3.14, False, 291.6228),  # 5: driven by 3, output C
    ("gear_66_53", 44.3181, -4.0308, 7.28, False, 167.8770),  # 6: driven by 0
    ("gear_32_25", 91.7500, 8.2700, 3.14, True, 232.6532),  # 7: driven by 6, output I
    ("gear_52_36", -15.4298, 32.5268, 7.28, False, 45.7567),  # 8: driven by 0
    ("gear_63_44", -61.6784, 45.3786, 3.14, False, 120.6769),  # 9: driven by 8
    ("gear_34_22", -105.9841, 65.1105, 3.14, False, 36.1398),  # 10: driven by 9
    ("gear_34_22", -133.5000, 70.3000, 7.28, False, 70.2005),  # 11: driven by 10, output A
    ("gear_46_37", 39.0650, -59.7849, 3.14, True, 62.9846),  # 12: driven by 6
    ("gear_46_37", 49.8997, -99.8467, 7.28, True, 288.8862),  # 13: driven by 12
    ("gear_34_22", 82.5400, -122.9700, 11.42, False, 60.7661),  # 14: driven by 13, output H
    ("gear_32_25", -22.1144, 70.4431, 7.28, True, 25.6210),  # 15: driven by 8
    ("gear_39_15", -56.1800, 80.4357, 7.28, True, 92.2925),  # 16: driven by 15
    ("gear_46_37", -77.6300, 102.1200, 3.14, True, 324.6006),  # 17: driven by 16, output D
    ("gear_36_19", 105.1351, -19.1371, 3.14, False, 265.0418),  # 18: driven by 7
    ("gear_46_37", 132.7000, -24.0600, 7.28, True, 23.7069),  # 19: driven by 18, output K
    ("gear_49_17", 4.6156, 60.6070, 3.14, False, 250.5682),  # 20: driven by 8
    ("gear_36_19", -9.4537, 100.7118, 3.14, False, 92.0930),  # 21: driven by 20
    ("gear_32_25", -14.9700, 122.0100, 7.28, True, 286.7657),  # 22: driven by 21, output F
    ("gear_60_39", 70.3846, 53.3248, 7.28, False, 130.0104),  # 23: driven by 6
    ("gear_34_22", 81.1591, 88.1993, 11.42, False, 181.9497),  # 24: driven by 23
    ("gear_60_39", 81.0000, 129.2000, 11.42, True, 233.5889),  # 25: driven by 24, output G
    ("gear_27_20", -76.2234, 10.7842, 11.42, True, 96.7582),  # 26: driven by 1
    ("gear_34_22", -101.0103, -6.9900, 11.42, True, 198.8761),  # 27: driven by 26
    ("gear_46_37", -133.4200, -17.2700, 7.28, True, 200.9005),  # 28: driven by 27, output B
    ("gear_38_25", 117.8189, 41.0332, 7.28, False, 292.5180),  # 29: driven by 23
    ("gear_34_22", 136.2600, 64.0600, 11.42, False, 48.6576),  # 30: driven by 29, output L
    ("gear_27_20", 82.6998, -23.4197, 7.28, True, 221.7619),  # 31: driven by 6
    ("gear_39_12", 66.0196, -51.8948, 11.42, False, 178.1692),  # 32: driven by 31
    ("gear_49_17", 94.3600, -63.1700, 11.42, True, 105.6851),  # 33: driven by 32, output J
]


@assembly
def gear_train(shaft=2.5):
    """Every gear of the display, in the housing's coordinates.

    shaft: diameter of the steel rods
    """
    gears = []
    for name, x, y, z, flipped, turn in LAYOUT:
        place = Pos(x, y, z) * Rot(0, 0, turn)
        if flipped:
            place = place * Pos(0, 0, RING + STEP) * Rot(180, 0, 0)
        gears.append(use(name, shaft=float(shaft)).moved(place))
    return tuple(gears)
