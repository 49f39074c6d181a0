from math import sqrt

from nurb import *

BASE = (Align.CENTER, Align.CENTER, Align.MIN)


def block(x, y, z, dx, dy, dz):
    """A box with the middle of its base at (x, y, z)."""
    return Pos(x, y, z) * Box(dx, dy, dz, align=BASE)


def teardrop_x(x0, wall, y, z, dia):
    """A cutter along X, for the wall whose -X face is at x0."""
    k = dia / 2 / sqrt(2)
    face = Circle(dia / 2) + Polygon((0, 0), (k, k), (0, 2 * k), (-k, k), align=None)
    return Pos(x0 - 0.5, y, z) * extrude(Plane.YZ * face, wall + 1.0)


@part
def composite(length: float = 98.0, width: float = 78.5, thickness: float = 4.8):
    floor = thickness
    rim, rim_h = 3.2, 14.5
    mid_x, mid_y = length / 2, width / 2

    def through(face, x, y):
        return Pos(x, y, -1) * extrude(face, floor + 6)

    # plate and shell_1
    tray = block(mid_x, mid_y, 0, length, width, floor + rim_h)
    tray -= block(mid_x, mid_y, floor, length - 2 * rim, width - 2 * rim, rim_h + 1)

    # shell_2
    bx, by = length - rim - 39, width - rim - 30.5
    bl, bw, bh, bt = 38.0, 24.0, 14.5, 3.6
    bx0, by0, by1 = bx - bl / 2, by - bw / 2, by + bw / 2
    tray += block(bx, by, floor, bl, bw, bh)
    tray -= block(bx, by, floor, bl - 2 * bt, bw - 2 * bt, bh + 1)

    # pad_1 and pad_2
    pad_y = by0 - 7.5 - 16 / 2
    tray += Pos(mid_x, pad_y, floor) * extrude(RectangleRounded(27.5, 16, 2), 4)
    tray += block(rim + 16.5, by, floor, 23, 22.5, 6)

    # rib_1
    triangle = Polygon((0, 0), (0, 6), (-10.5, 0), align=None)
    tray += Pos(bx0 + 17.5 - 1.5, by1 - bt, floor) * extrude(Plane.YZ * triangle, 3)

    # ear_1 and hole_1
    tray += Pos(0, mid_y, 0) * extrude(SlotOverall(2 * 14, 12.5), floor)
    tray -= through(Circle(6.2 / 2), -14 + 12.5 / 2, mid_y)

    # pattern_1
    inset = rim + 7.5
    for x in (inset, length - inset):
        for y in (inset, width - inset):
            tray -= through(Circle(4.6 / 2), x, y)

    # slot_1, slot_2 and slot_3
    tray -= through(Rot(0, 0, 90) * SlotOverall(10, 4.8), rim + 35, by + 22)
    tray -= block(bx, by0 + bt / 2, floor + bh - 5.5, 6.5, bt + 1, 6.5)
    tray -= through(Rectangle(19.5, 3.4), mid_x - 27.5 / 2 + 13, pad_y - 16 / 2 + 5.5)

    # teardrop_1, teardrop_2 and teardrop_3
    tray -= teardrop_x(bx0, bt, by, floor + 6, 6.6)
    tray -= teardrop_x(0, rim, 24, floor + 6.5, 4.6)
    tray -= teardrop_x(0, rim, mid_y, floor + 5, 5.4)

    return tray
