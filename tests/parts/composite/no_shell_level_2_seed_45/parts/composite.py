from math import sqrt

from nurb import *


@part
def composite(length: float = 66.0, width: float = 56.5, thickness: float = 5.8):
    top = thickness

    peg_x, peg_y = 27.0, width - 23.0
    pocket_x, pocket_y = length - 15.5, width - 21.0
    nut_x, nut_y = length - 32.5, 21.0

    body = Box(length, width, thickness, align=Align.MIN)
    body = fillet(body.edges().filter_by(Axis.Z), 4.0)

    # wall_1 and wall_2
    body += Pos(0, 9.5, top) * Box(3.0, width - 9.5 - 10.5, 17.0, align=Align.MIN)
    body += Pos(12.5, 0, top) * Box(length - 12.5 - 9.0, 3.5, 19.5, align=Align.MIN)

    # pattern_1
    for i in (-1, 0, 1):
        body += Pos(peg_x + 9.5 * i, peg_y, top) * extrude(Circle(3.0), 5.0)

    # boss_1 and boss_2
    body += Pos(peg_x - 10.5, peg_y - 13.5, top) * extrude(Rectangle(11.5, 11.5), 4.5)
    body += Pos(length - 12.5, pocket_y - 17.0, top) * extrude(Circle(12.5 / 2), 5.5)

    # pocket_1
    body -= Pos(pocket_x, pocket_y, top - 3.2) * extrude(RectangleRounded(9.0, 11.0, 2.0), 4.2)

    # nut_trap_1: turned 30 degrees, so that two flats face along X
    hexagon = Rot(0, 0, 30) * RegularPolygon(7.4 / sqrt(3), 6)
    body -= Pos(nut_x, nut_y, top - 3.5) * extrude(hexagon, 4.5)
    body -= Pos(nut_x, nut_y, -1) * extrude(Circle(4.5 / 2), thickness + 2)

    return body
