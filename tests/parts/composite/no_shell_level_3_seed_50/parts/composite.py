from math import sqrt

from nurb import *


def prism(face, x, y, z, height):
    return Pos(x, y, z) * extrude(face, height)


def dovetail(root, end, reach):
    """A trapezium with its root on the x axis, widening towards +y."""
    return Polygon((-root / 2, 0), (root / 2, 0), (end / 2, reach), (-end / 2, reach), align=None)


def teardrop(dia):
    k = dia / 2 / sqrt(2)
    return Circle(dia / 2) + Polygon((0, 0), (k, k), (0, 2 * k), (-k, k), align=None)


@part
def composite(length: float = 97.0, width: float = 69.0, thickness: float = 6.2):
    t = thickness
    left, right = -length / 2, length / 2
    front, back = -width / 2, width / 2

    # Layout
    nut_x, nut_y = right - 14, 0.0
    boss1_x, boss1_y = 0.0, back - 31
    pad_x, pad_y = left + 23, nut_y + 13.5
    wall2_x, wall2_y = right - 30.5, nut_y + 27
    boss2_x, boss2_y = pad_x + 21.5 / 2 - 10, pad_y - 24 / 2 + 11.5
    rail_y = front + 19.5

    body = extrude(RectangleRounded(length, width, 3.5), t)

    # Walls, pad and bosses
    body += prism(Rectangle(length - 25, 4), 0, front + 2, t, 22)  # wall_1
    body += prism(Rectangle(20, 3.5), wall2_x, wall2_y, t, 16)  # wall_2
    body += prism(Rectangle(21.5, 24), pad_x, pad_y, t, 4)  # pad_1
    body += prism(Circle(7), boss1_x, boss1_y, t, 6.5)  # boss_1
    body += prism(Circle(5.25), boss2_x, boss2_y, t + 4, 11)  # boss_2
    body += prism(Circle(5), boss1_x + 20.5, pad_y, t, 8)  # boss_3

    # rib_1
    gusset = Plane.YZ * Polygon((0, 0), (11, 0), (0, 10.5), align=None)
    body += prism(gusset, wall2_x - 3.5 / 2, front + 4, t, 3.5)

    # dovetail_1, dovetail_2 (the rail) and dovetail_3
    body += prism(Rot(0, 0, 90) * dovetail(6, 9.5, 5), left, front + 31, 0, t)
    body += prism(Plane.XZ * dovetail(7.5, 10.5, 4.5), pad_x, rail_y + 23.5 / 2, t, 23.5)
    body += prism(Rot(0, 0, -90) * dovetail(5.5, 8.5, 5.5), right, (wall2_y + rail_y) / 2, 0, t)

    # pattern_1
    for x in (left + 6, right - 6):
        for y in (front + 6, back - 6):
            body -= prism(Circle(2.3), x, y, -1, t + 2)

    # nut_trap_1: corners along X, so flats along Y
    body -= prism(RegularPolygon(5.8 / sqrt(3), 6), nut_x, nut_y, t - 3.1, 4.1)
    body -= prism(Circle(1.7), nut_x, nut_y, -1, t + 2)

    # teardrop_1
    body -= prism(Plane.XZ * teardrop(5), left + 12.5 + 21, front + 4.5, t + 15, 5)

    # hole_1
    body -= prism(Circle(4.3 / 2), boss2_x, boss2_y, t + 4 + 11 - 15, 16)

    # counterbore_1
    body -= prism(Circle(1.7), boss1_x, boss1_y, -1, t + 8.5)
    body -= prism(Circle(3.6), boss1_x, boss1_y, t + 6.5 - 3.6, 4.6)

    # pocket_1
    body -= prism(Rectangle(9.5, 10), 0, front + 19.5, t - 2.8, 3.8)

    return body
