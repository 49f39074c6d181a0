from math import sqrt

from nurb import *


def raised(face, xy, z, height):
    return Pos(xy[0], xy[1], z) * extrude(face, height)


def sunk(face, xy, top, depth):
    return raised(face, xy, top - depth, depth + 1)


def drilled(face, xy, top):
    return sunk(face, xy, top, top + 1)


@part
def composite(length: float = 149.5, width: float = 87.5, thickness: float = 5.8):
    t = thickness
    x0, x1 = -length / 2, length / 2
    y0, y1 = -width / 2, width / 2

    # Centres that are used more than once
    boss1 = (x0 + 52.5, y0 + 28)
    cup = (x1 - 41, y1 - 33)
    boss2 = (x1 - 63, 0.0)
    boss3 = (boss1[0] - 17, cup[1] - 27)
    pad = (boss2[0] + 6.5 + 3.5 + 27 / 2, boss2[1] - 6.5 - 3.5 - 17 / 2)
    ear_end = (0.0, y1 + 14 - 7)
    pocket2 = (cup[0] - 65.5, y1 - 26)
    pocket3 = (pad[0] + 27 / 2 - 12, pad[1] + 17 / 2 - 8)
    slot4 = (x0 + 9.5, y1 - 43.5)
    pocket5 = (boss1[0], y1 - 11)
    screw2 = (x0 + 69.5, (pocket2[1] + boss3[1]) / 2)

    # plate, with its corners cut off
    c = 3.5
    outline = Polygon(
        (x0 + c, y0),
        (x1 - c, y0),
        (x1, y0 + c),
        (x1, y1 - c),
        (x1 - c, y1),
        (x0 + c, y1),
        (x0, y1 - c),
        (x0, y0 + c),
        align=None,
    )
    body = extrude(outline, t)

    body += raised(SlotOverall(28, 14, rotation=90), (0, y1), 0, t)  # ear_1
    body += raised(Circle(5), boss1, t, 9.5)  # boss_1
    body += raised(Rectangle(13, 13), boss2, t, 11.5)  # boss_2
    body += raised(Circle(6.75), boss3, t, 9)  # boss_3
    body += raised(Circle(8 + 3.2) - Circle(8), cup, t, 12)  # shell_1
    body += raised(RectangleRounded(27, 17, 3), pad, t, 4)  # pad_1

    # wall_1 and its slots
    wall_t, wall_h = 4.5, 13.5
    wall_y0, wall_y1 = y0 + 8.5, y1 - 12.5
    wall_x, wall_top = x1 - wall_t / 2, t + wall_h
    body += raised(
        Rectangle(wall_t, wall_y1 - wall_y0), (wall_x, (wall_y0 + wall_y1) / 2), t, wall_h
    )
    for y, w, depth in (
        (cup[1], 9, 8.5),  # slot_1
        (wall_y0 + 7.5, 4, 7.5),  # slot_5
        (wall_y1 - 6.5, 5.5, 5),  # slot_6
    ):
        body -= sunk(Rectangle(wall_t + 1, w), (wall_x, y), wall_top, depth)
    slot2_y = wall_y0 + 20.5
    for y, w, depth in (
        (slot2_y, 6.5, 10.5),  # slot_2
        (slot2_y + 10.5, 8, 10.5),  # slot_3
    ):
        profile = Plane.YZ * SlotOverall(2 * depth, w, rotation=90)
        body -= Pos(x1 - wall_t - 0.5, y, wall_top) * extrude(profile, wall_t + 1)

    # Pockets 1 to 7
    body -= sunk(RectangleRounded(16.5, 12, 1.5), (0, pad[1]), t, 2.6)
    body -= sunk(Circle(8.5 / 2), pocket2, t, 3.4)
    body -= sunk(Circle(9.5 / 2), pocket3, t + 4, 7.4)
    body -= sunk(Circle(11 / 2), (x1 - 68, boss1[1] + 36.5), t, 3.6)
    body -= sunk(Rectangle(10.5, 10), pocket5, t, 2.4)
    body -= sunk(Circle(12.5 / 2), (slot4[0] + 106.5, pocket5[1]), t, 3)
    body -= sunk(Circle(11.5 / 2), (x1 - 14.5, 0), t, 2.2)

    # nut_trap_1, with flats facing along X
    body -= sunk(RegularPolygon(6 / sqrt(3), 6, rotation=30), boss3, t + 9, 2.8)
    body -= drilled(Circle(1.7), boss3, t + 9)

    # counterbore_1 and counterbore_2
    for xy, dia, depth in ((ear_end, 7, 3.5), (screw2, 7.3, 3.4)):
        body -= sunk(Circle(dia / 2), xy, t, depth)
        body -= drilled(Circle(1.7), xy, t)

    body -= drilled(SlotOverall(12, 4.6, rotation=90), slot4, t)  # slot_4
    body -= drilled(Circle(3.5 / 2), boss2, t + 11.5)  # hole_1
    body -= drilled(Circle(4.1 / 2), cup, t)  # hole_2

    return body
