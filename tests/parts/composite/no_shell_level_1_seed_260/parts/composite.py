from math import sqrt

from nurb import *


@part
def composite(length: float = 67.0, width: float = 43.0, thickness: float = 5.0):
    wall, wall_height = 3.8, 18.0
    inner_x, inner_y = length / 2 - wall, width / 2 - wall

    body = extrude(RectangleRounded(length, width, 3.5), thickness + wall_height)
    body -= Pos(0, 0, thickness) * extrude(Rectangle(2 * inner_x, 2 * inner_y), wall_height + 1)

    # Nut trap: corners along X, so two flats face along Y
    nut_x, nut_y = inner_x - 17, inner_y - 11.5
    body -= Pos(nut_x, nut_y, thickness - 2.7) * extrude(RegularPolygon(5.7 / sqrt(3), 6), 3.7)
    body -= Pos(nut_x, nut_y, thickness / 2) * Cylinder(1.7, thickness + 2)

    # Teardrop through the +Y wall
    r = 2.8
    k = r / sqrt(2)
    drop = Circle(r) + Polygon((0, 0), (k, k), (0, 2 * k), (-k, k), align=None)
    body -= Pos(nut_x - 5, width / 2 + 1, thickness + 7) * extrude(Plane.XZ * drop, wall + 2)
    return body
