from math import sqrt

from nurb import *

TURN = {"+Y": 0, "-X": 90, "-Y": 180, "+X": -90}
RIM, RIM_H = 3.4, 18.0


def column(face, x, y, z0, z1):
    return Pos(x, y, z0) * extrude(face, z1 - z0)


def disc(dia):
    return Circle(dia / 2)


def hexagon(flats, facing):
    return RegularPolygon(flats / sqrt(3), 6, rotation=30 if facing == "X" else 0)


@part
def composite(length: float = 141.5, width: float = 84.0, thickness: float = 6.9):
    t = thickness
    in_x0, in_x1 = RIM, length - RIM
    in_y0, in_y1 = RIM, width - RIM

    def on_side(side, along, shape):
        """Move a shape that faces +Y at the origin to a side of the plate."""
        x, y = {
            "+Y": (along, width),
            "-Y": (along, 0),
            "+X": (length, along),
            "-X": (0, along),
        }[side]
        return Pos(x, y, 0) * Rot(0, 0, TURN[side]) * shape

    def dovetail(reach, root, end):
        points = [(-root / 2, 0), (root / 2, 0), (end / 2, reach), (-end / 2, reach)]
        return extrude(Polygon(*points, align=None), t)

    def teardrop(dia, height):
        k = dia / 2 / sqrt(2)
        face = disc(dia) + Polygon((0, 0), (k, k), (0, 2 * k), (-k, k), align=None)
        return Pos(0, 0.5, t + height) * extrude(Plane.XZ * face, RIM + 1)

    def through(face, x, y, top=t):
        return column(face, x, y, -1, top + 1)

    def recess(face, x, y, depth):
        return column(face, x, y, t - depth, t + 1)

    # Centres
    nut1_x, nut1_y = in_x0 + 35.5, in_y1 - 12
    pad1_x, pad1_y = nut1_x + 48, nut1_y - 35
    pad2_x, pad2_y = in_x0 + 38 + 24 / 2, pad1_y
    wall_x, wall_y = nut1_x + 68.5, in_y1 - 11.5
    boss2_x, boss2_y = pad1_x + 35 / 2 - 15.5, pad1_y + 24.5 / 2 - 9
    boss3_x, boss3_y = pad2_x, pad2_y + 23 / 2 - 9.5
    nut2_x, nut2_y = pad2_x - 31, pad2_y
    tail1_y = width - 22.5
    pad1_top, pad2_top = t + 8.5, t + 7

    # plate and shell_1
    cx, cy = length / 2, width / 2
    body = column(RectangleRounded(length, width, 4.5), cx, cy, 0, t + RIM_H)
    body -= column(Rectangle(in_x1 - in_x0, in_y1 - in_y0), cx, cy, t, t + RIM_H + 1)

    additions = [
        column(Rectangle(35, 24.5), pad1_x, pad1_y, t, pad1_top),  # pad_1
        column(RectangleRounded(24, 23, 2.5), pad2_x, pad2_y, t, pad2_top),  # pad_2
        column(Rectangle(41.5, 3), wall_x, wall_y, t, t + 13),  # wall_1
        column(disc(10), in_x0 + 26.5, pad1_y + 20, t, t + 7),  # boss_1
        column(disc(12), boss2_x, boss2_y, pad1_top, pad1_top + 12),  # boss_2
        column(disc(12), boss3_x, boss3_y, pad2_top, pad2_top + 12),  # boss_3
        column(Rectangle(31, 3.5), in_x1 - 35.5, in_y0 + 10, t, t + 3.5),  # rib_1
        column(SlotOverall(2 * 13, 10.5, rotation=90), cx, 0, 0, t),  # ear_1
        on_side("+X", tail1_y, dovetail(4, 6, 8.5)),  # dovetail_1
        on_side("+X", tail1_y - 28, dovetail(4, 5, 9)),  # dovetail_2
        on_side("-X", 25.5, dovetail(5, 6, 10)),  # dovetail_3
        on_side("-Y", 27.5, dovetail(4.5, 5.5, 10)),  # dovetail_4
    ]

    cuts = [
        recess(hexagon(7.4, "X"), nut1_x, nut1_y, 3.4),  # nut_trap_1
        through(disc(4.5), nut1_x, nut1_y),
        recess(hexagon(5.7, "Y"), nut2_x, nut2_y, 2.6),  # nut_trap_2
        through(disc(3.4), nut2_x, nut2_y),
        recess(disc(7.4), pad2_x, pad1_y + 18.5, 3.5),  # counterbore_1
        through(disc(3.4), pad2_x, pad1_y + 18.5),
        through(Rectangle(17, 4.2), in_x0 + 50 + 17 / 2, nut1_y),  # slot_1
        through(disc(4.6), boss3_x, boss3_y, pad2_top + 12),  # hole_1
        through(disc(3.6), cx, -13 + 10.5 / 2),  # hole_2
        through(disc(5.3), boss2_x, boss2_y, pad1_top + 12),  # hole_3
        on_side("+Y", length - 20.5, teardrop(3.6, 4)),  # teardrop_1
        on_side("+X", nut2_y, teardrop(7.6, 8)),  # teardrop_2
        on_side("-Y", length - 18, teardrop(4.8, 9)),  # teardrop_3
        on_side("-X", cy, teardrop(7.2, 7)),  # teardrop_4
        on_side("+X", width - 17.5, teardrop(5.8, 7.5)),  # teardrop_5
    ]
    # pattern_1
    for dx in (-3.75, 3.75):
        cuts.append(through(SlotOverall(14, 4, rotation=90), nut1_x + 59 + dx, nut1_y - 12.5))
    # pattern_2
    for dx in (-4.7, 4.7):
        for dy in (-4.7, 4.7):
            cuts.append(through(disc(4.4), wall_x + 11 + dx, in_y0 + 34.5 + dy))

    for shape in additions:
        body += shape
    for shape in cuts:
        body -= shape
    return body
