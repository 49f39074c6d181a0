from math import atan2, degrees

from nurb import *
from system import FACE, FIRST_LEVEL, LEVEL_PITCH

# x, y, teeth of the big ring, teeth of the small ring, level of the big ring,
# level of the small ring, the row that drives this gear, level of that mesh
GEARS = [
    (0.0000, 0.0000, 56, 30, 2, 1, None, None),  # 0 input
    (-40.1779, -8.1694, 61, 52, 0, 1, 0, 1),  # 1
    (-86.2429, 22.7863, 59, 42, 1, 0, 1, 1),  # 2
    (-67.2028, 70.0988, 43, 24, 1, 2, 2, 1),  # 3
    (-91.7000, 78.8100, 40, 28, 3, 2, 3, 2),  # 4 output D
    (-118.2333, 49.2224, 41, 18, 0, 1, 2, 0),  # 5
    (-145.1500, 37.1500, 41, 18, 1, 2, 5, 1),  # 6 output B
    (-64.3548, -54.2072, 43, 24, 0, 1, 1, 0),  # 7
    (-105.8062, -27.1512, 56, 30, 0, 1, 7, 0),  # 8
    (-145.6500, -19.8900, 51, 40, 1, 2, 8, 1),  # 9 output A
    (-76.7053, -93.8268, 40, 28, 0, 1, 7, 0),  # 10
    (-113.4200, -73.4300, 56, 30, 1, 2, 10, 1),  # 11 output C
    (-36.2973, -79.8348, 61, 52, 2, 1, 7, 1),  # 12
    (-48.4900, -121.0700, 25, 10, 2, 3, 12, 2),  # 13 output E
    (-3.2100, 47.8925, 51, 40, 1, 2, 0, 2),  # 14
    (30.7219, 89.2553, 56, 30, 1, 2, 14, 1),  # 15
    (71.5851, 85.9088, 61, 52, 3, 2, 15, 2),  # 16
    (118.6300, 120.6800, 56, 30, 3, 2, 16, 3),  # 17 output K
    (40.1832, 122.9523, 40, 28, 2, 3, 15, 2),  # 18
    (66.1400, 147.1700, 43, 24, 3, 2, 18, 3),  # 19 output H
    (-22.7982, 79.8700, 43, 24, 0, 1, 14, 1),  # 20
    (-45.4592, 114.6368, 51, 40, 1, 0, 20, 0),  # 21
    (-15.3500, 158.8600, 56, 30, 1, 0, 21, 1),  # 22 output F
    (32.0407, 14.0853, 51, 40, 0, 1, 0, 1),  # 23
    (76.5669, -15.5738, 56, 30, 0, 1, 23, 0),  # 24
    (99.8255, -48.7294, 51, 40, 1, 2, 24, 1),  # 25
    (128.2600, -32.9900, 25, 10, 2, 3, 25, 2),  # 26 output L
    (75.5740, 19.4121, 40, 28, 1, 2, 24, 1),  # 27
    (109.6400, 29.4000, 43, 24, 2, 1, 27, 2),  # 28 output J
    (21.0275, -39.2185, 59, 42, 1, 0, 0, 1),  # 29
    (9.6106, -79.1172, 41, 18, 0, 1, 29, 0),  # 30
    (-1.1925, -118.1498, 40, 28, 0, 1, 30, 0),  # 31
    (18.3600, -147.7800, 43, 24, 1, 2, 31, 1),  # 32 output G
    (43.5480, -99.3287, 61, 52, 1, 2, 30, 1),  # 33
    (87.5000, -114.5100, 41, 18, 2, 1, 33, 2),  # 34 output I
]


def _teeth_on(row, level):
    return row[2] if row[4] == level else row[3]


@assembly
def gear_train(shaft=3.2):
    """The gears of the display, in the housing's own coordinates.

    shaft: diameter of the steel rods
    """
    placed, angles = [], []
    for row in GEARS:
        x, y, big, small, big_level, small_level, driver, level = row
        angle = 0.0
        if driver is not None:
            # Turn the gear until its gaps face its driver's teeth.
            other = GEARS[driver]
            line = degrees(atan2(y - other[1], x - other[0]))
            rolled = (line - angles[driver]) * _teeth_on(other, level)
            angle = (line + 180 + (rolled + 180) / _teeth_on(row, level)) % 360
        angles.append(angle)
        gear = use(f"gear_{big}_{small}", shaft=shaft)
        z = FIRST_LEVEL + LEVEL_PITCH * big_level
        if small_level < big_level:
            gear = Rot(180, 0, 0) * gear
            z += FACE
        placed.append(Pos(x, y, z) * Rot(0, 0, angle) * gear)
    return placed
