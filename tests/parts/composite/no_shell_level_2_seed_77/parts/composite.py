from math import sqrt

from nurb import *

BASE = (Align.CENTER, Align.CENTER, Align.MIN)


def teardrop_along_y(dia, wall):
    """A cutter with its axis through the origin, for a wall centred there."""
    r = dia / 2
    k = r / sqrt(2)
    face = Circle(r) + Polygon((0, 0), (k, k), (0, 2 * k), (-k, k), align=None)
    return Pos(0, wall / 2 + 0.5, 0) * extrude(Plane.XZ * face, wall + 1.0)


@part
def composite(length: float = 74.5, width: float = 56.5, thickness: float = 5.9):
    rim, rim_h = 3.2, 14.5

    # plate and shell_1
    tray = Box(length, width, thickness + rim_h, align=Align.MIN)
    tray -= Pos(rim, rim, thickness) * Box(
        length - 2 * rim, width - 2 * rim, rim_h + 1, align=Align.MIN
    )

    # wall_1
    wall_x, wall_y, wall_t = rim + 15.5, rim + 7.5, 4.5
    tray += Pos(wall_x, wall_y, thickness) * Box(22.5, wall_t, 14.5, align=BASE)

    # ear_1: the half of the slot shape that is inside the plate adds nothing
    ear_w, reach = 13.5, 15.0
    ear_y = width - 11.5
    tray += Pos(length, ear_y, 0) * extrude(SlotOverall(2 * reach, ear_w), thickness)

    # counterbore_1
    screw_x = length + reach - ear_w / 2
    tray -= Pos(screw_x, ear_y, -1) * Cylinder(3.4 / 2, thickness + 2, align=BASE)
    tray -= Pos(screw_x, ear_y, thickness - 3.3) * Cylinder(7.3 / 2, 4.3, align=BASE)

    # pocket_1
    pocket_x0 = length - rim - 26.5 - 10.5
    pocket_y0 = wall_y + wall_t / 2 + 4.5
    tray -= Pos(pocket_x0, pocket_y0, thickness - 3.2) * Box(10.5, 10.0, 4.2, align=Align.MIN)

    # teardrop_1 and teardrop_2
    tray -= Pos(23.0, width - rim / 2, thickness + 6.5) * teardrop_along_y(5.2, rim)
    tray -= Pos(wall_x, wall_y, thickness + 6.0) * teardrop_along_y(7.2, wall_t)

    return tray
