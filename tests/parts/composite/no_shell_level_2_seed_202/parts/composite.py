from math import sqrt

from nurb import *

BASE = (Align.CENTER, Align.CENTER, Align.MIN)


def post(x, y, z, dia, height):
    return Pos(x, y, z) * Cylinder(dia / 2, height, align=BASE)


@part
def composite(length: float = 86.0, width: float = 48.0, thickness: float = 5.0):
    body = Box(length, width, thickness, align=Align.MIN)
    body = chamfer(body.edges().filter_by(Axis.Z), 3.5)

    for x in (6, length - 6):
        for y in (6, width - 6):
            body -= post(x, y, -1, 3.4, thickness + 2)

    # pad_1, boss_1, hole_1
    pad_x, pad_y, pad_top = 35.5, 4 + 13, thickness + 8
    body += Pos(pad_x, pad_y, thickness) * extrude(RectangleRounded(30, 26, 4), 8)
    bx, by = pad_x - 15 + 11, pad_y + 13 - 13
    body += post(bx, by, pad_top, 14, 6)
    body -= post(bx, by, pad_top + 6 - 10.5, 6.1, 11.5)

    # dovetail_1
    tail = Polygon((0, -4), (5, -6.25), (5, 6.25), (0, 4), align=None)
    body += Pos(length, 14, 0) * extrude(tail, thickness)

    # boss_2, nut_trap_1
    nx, ny, boss_top = pad_x + 30, 16, thickness + 6.5
    body += post(nx, ny, thickness, 15.5, 6.5)
    body -= Pos(nx, ny, boss_top - 5.1) * extrude(RegularPolygon(8.2 / sqrt(3), 6), 6)
    body -= post(nx, ny, -1, 5.5, boss_top + 2)
    return body
