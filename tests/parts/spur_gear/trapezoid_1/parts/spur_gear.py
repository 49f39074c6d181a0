"""A plain gear with straight flanks. It turns, but it rattles from tooth to tooth."""

import cmath
import math

from nurb import Circle, Polygon, Pos, Rectangle, extrude, measured, part

MATE_TIP = measured("mate_diameter") / 2
SHAFT = measured("shaft_diameter") / 2 + 0.2
KEY_TOP = SHAFT + measured("key_height")
KEY_WIDTH = measured("key_width") + 0.4


@part
def spur_gear(teeth=13, centre_distance=62.77):
    root = centre_distance - MATE_TIP - 0.6
    flank = [complex(root, 2.15), complex(root + 4.4, 1.35)]
    tooth = [point.conjugate() for point in flank] + flank[::-1]
    points = [p * cmath.rect(1, math.tau * n / teeth) for n in range(teeth) for p in tooth]
    outline = Polygon(*[(p.real, p.imag) for p in points], align=None)
    bore = Circle(SHAFT) + Pos(KEY_TOP / 2, 0) * Rectangle(KEY_TOP, KEY_WIDTH)
    return extrude(outline - bore, 25)
