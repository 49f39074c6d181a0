from math import sqrt

from nurb import *


@part
def composite(length: float = 62.5, width: float = 38.5, thickness: float = 6.2):
    wall_t, wall_h = 5.0, 17.5

    body = Box(length, width, thickness, align=Align.MIN)
    body += Pos(0, width - wall_t, thickness) * Box(length, wall_t, wall_h, align=Align.MIN)

    # teardrop_1: a circle, roofed by two 45 degree tangents
    r = 2.0
    k = r / sqrt(2)
    drop = Circle(r) + Polygon((0, 0), (k, k), (0, 2 * k), (-k, k), align=None)
    body -= Pos(27.5, width + 1, thickness + 10.5) * extrude(Plane.XZ * drop, wall_t + 2)

    # pocket_1
    depth = 2.8
    body -= Pos(18.5, 13.5, thickness - depth) * extrude(RectangleRounded(11.5, 13, 2.5), depth + 1)

    return body
