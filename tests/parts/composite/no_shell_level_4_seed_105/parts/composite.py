from math import sqrt

from nurb import *


def prism(face, x, y, z, height):
    return Pos(x, y, z) * extrude(face, height)


def box(x, y, z, dx, dy, dz):
    return prism(Rectangle(dx, dy), x, y, z, dz)


def rod(x, y, z, dia, height):
    return prism(Circle(dia / 2), x, y, z, height)


def ear(wide, reach):
    """Its root is on the origin, and it points along +X."""
    straight = reach - wide / 2
    return Pos(straight / 2, 0) * Rectangle(straight, wide) + Pos(straight, 0) * Circle(wide / 2)


@part
def composite(length: float = 147.0, width: float = 92.0, thickness: float = 6.2):
    t, wall = thickness, 3.4
    x0, x1, y0, y1 = wall, length - wall, wall, width - wall

    pat1_x, pat1_y = x0 + 27.5, y0 + 30
    row_y = y0 + 13  # pocket_1, boss_1, pad_1 and dovetail_2
    boss1_x = pat1_x + 79.5
    boss2_y = pat1_y + 26
    wall1_x, wall1_y = pat1_x + 19, boss2_y - 5 - 5.5 - 15
    sh_x, sh_y = (boss1_x + pat1_x) / 2, wall1_y + 15 + 5 + 10.5
    pad_end = x1 - 48
    pegs_x, pegs_y = x1 - 23, y1 - 34.5
    ear1 = (-(14.5 - 6.75), width - 19.5)
    ear2 = (length - 64, -(15.5 - 6.5))
    nut = (sh_x + 13 - 3.8 - 8, sh_y)

    body = Box(length, width, t + 12, align=Align.MIN)
    body -= box(length / 2, width / 2, t, x1 - x0, y1 - y0, 13)

    tail = Polygon((-3, 0), (3, 0), (5.25, 4.5), (-5.25, 4.5), align=None)
    rail = Polygon((-4, 0), (4, 0), (5.25, 4.5), (-5.25, 4.5), align=None)
    adds = [
        rod(boss1_x, row_y, t, 11.5, 12),  # boss_1
        box(x0 + 13, boss2_y, t, 10, 10, 8.5),  # boss_2
        box(wall1_x, wall1_y, t, 3.5, 30, 12),  # wall_1
        prism(Rectangle(26, 21) - Rectangle(26 - 7.6, 21 - 7.6), sh_x, sh_y, t, 9.5),  # shell_2
        box(sh_x + 13 + 3.5 + 1.75, y1 - 13.5 - 29.5 / 2, t, 3.5, 29.5, 11.5),  # wall_2
        box(pad_end - 30.5 / 2, row_y, t, 30.5, 16.5, 9),  # pad_1
        prism(Rot(0, 0, 180) * ear(13.5, 14.5), 0, ear1[1], 0, t),  # ear_1
        prism(Rot(0, 0, -90) * ear(13, 15.5), ear2[0], 0, 0, t),  # ear_2
        prism(tail, length - 51, width, 0, t),  # dovetail_1
        box(length / 2, (row_y + boss2_y) / 2, t, 17, 3, 4),  # rib_1
        Pos(pat1_x + 95.5, row_y + 9.5, t) * extrude(Plane.XZ * rail, 19),  # dovetail_2
    ]
    adds += [rod(pegs_x + dx, pegs_y + dy, t, 5, 7) for dx in (-4.5, 4.5) for dy in (-5, 5)]

    r = 2.2
    k = r / sqrt(2)
    drop = Circle(r) + Polygon((0, 0), (k, k), (0, 2 * k), (-k, k), align=None)
    cuts = [
        rod(pat1_x, row_y, t - 2, 13, 2),  # pocket_1
        rod(*ear1, 0, 3.4, t),  # counterbore_1
        rod(*ear1, t - 3.6, 7.4, 3.6),
        box(wall / 2, pegs_y - 25.5, t + 12 - 8.5, wall + 1, 8.5, 10),  # slot_1
        rod(pad_end - 14.5, row_y - 8.25 + 6.5, t + 9 - 6.4, 6, 7),  # pocket_2
        box(sh_x, sh_y + 10.5 - 1.9, t + 9.5 - 3.5, 8.5, 4.8, 5),  # slot_2
        Pos(x1 - 0.5, width / 2, t + 5) * extrude(Plane.YZ * drop, wall + 1),  # teardrop_1
        box(wall1_x, wall1_y, t + 12 - 5, 4.5, 4, 6),  # slot_3
        rod(*ear2, 0, 3.2, t),  # hole_1
        box(wall / 2, pegs_y, t + 12 - 8, wall + 1, 6.5, 9),  # slot_4
        prism(RegularPolygon(5.8 / sqrt(3), 6, rotation=30), *nut, t - 3.2, 3.2),  # nut_trap_1
        rod(*nut, 0, 3.4, t),
    ]
    cuts += [
        prism(SlotOverall(8.5, 4, rotation=90), pat1_x + dx, pat1_y, 0, t) for dx in (-3.5, 3.5)
    ]
    cuts += [rod(x, y, 0, 3.2, t) for x in (x0 + 5, x1 - 5) for y in (y0 + 5, y1 - 5)]

    for solid in adds:
        body += solid
    for solid in cuts:
        body -= solid
    return body
