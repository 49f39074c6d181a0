from math import sqrt

from nurb import *

BASE = (Align.CENTER, Align.CENTER, Align.MIN)


def box(x, y, z, dx, dy, dz):
    return Pos(x, y, z) * Box(dx, dy, dz, align=BASE)


def rod(x, y, z, dia, height):
    return Pos(x, y, z) * Cylinder(dia / 2, height, align=BASE)


def cup(x, y, z, inside, wall, height):
    return Pos(x, y, z) * extrude(Circle(inside / 2 + wall) - Circle(inside / 2), height)


def gusset(x, y, z, heading, thick, rise, reach):
    """The square corner is at (x, y, z). A heading of 0 reaches towards +X."""
    face = Plane.XZ * Polygon((0, 0), (reach, 0), (0, rise), align=None)
    solid = Pos(0, thick / 2, 0) * extrude(face, thick)
    return Pos(x, y, z) * Rot(0, 0, heading) * solid


def teardrop(x, y, z, axis, dia, wall):
    """(x, y, z) is on the hole's axis, in the middle of the wall."""
    k = dia / 2 / sqrt(2)
    face = Circle(dia / 2) + Polygon((0, 0), (k, k), (0, 2 * k), (-k, k), align=None)
    solid = Pos(-wall / 2 - 0.5, 0, 0) * extrude(Plane.YZ * face, wall + 1)
    return Pos(x, y, z) * Rot(0, 0, 90 if axis == "Y" else 0) * solid


@part
def composite(length: float = 157.5, width: float = 105.0, thickness: float = 5.5):
    t = thickness
    rim, rim_h = 3.2, 17.5
    cx, cy = length / 2, width / 2
    west, east, south, north = rim, length - rim, rim, width - rim  # inner faces

    # ---- Layout
    boss1_y, boss2_y = south + 45, south + 16
    s2_x, s2_y = west + 25.5, cy
    s4_x, s4_y = west + 29, south + 20.5

    s3_x, s3_y = cx + 39, s2_y + 17
    s3_l, s3_w, s3_h, s3_t = 25.0, 30.5, 14.5, 3.6
    s3_x0, s3_x1, s3_y0 = s3_x - s3_l / 2, s3_x + s3_l / 2, s3_y - s3_w / 2

    w1_x, w1_y = west + 6.5 + 42 / 2, s2_y + 22.5
    w2_x, w2_y = s3_x0 - 6 - 19 / 2, s3_y
    w3_x, w3_y = west + 62, north - 34.5

    slot1_x, slot1_y = w1_x + 42 / 2 + 6.5 + 5.4 / 2, south + 33.5 + 11 / 2
    row_x = west + 49
    hole5_x, hole5_y = w1_x + 13, north - 9.5

    # ---- plate and shell_1
    body = box(cx, cy, 0, length, width, t + rim_h)
    body -= box(cx, cy, t, east - west, north - south, rim_h + 1)

    # ---- Features on the floor
    body += rod(cx, boss1_y, t, 9.5, 6.5)  # boss_1
    body += box(cx, boss1_y, t, 3.5, 2 * 11, 4.5)  # rib_2
    body += rod(cx, boss2_y, t, 13, 9.5)  # boss_2
    body += box(cx, boss2_y, t, 3, 2 * 10, 5)  # rib_4
    body += cup(s2_x, s2_y, t, 18, 3, 12)  # shell_2
    body += cup(s4_x, s4_y, t, 16.5, 3.2, 10)  # shell_4

    ring = RectangleRounded(s3_l, s3_w, 5.6) - RectangleRounded(s3_l - 2 * s3_t, s3_w - 2 * s3_t, 2)
    body += Pos(s3_x, s3_y, t) * extrude(ring, s3_h)  # shell_3
    body += Pos(east - 32, s2_y - 28.5, t) * extrude(RectangleRounded(29, 16.5, 4), 7)  # pad_1

    body += box(w1_x, w1_y, t, 42, 4.5, 11.5)  # wall_1
    body += box(w2_x, w2_y, t, 19, 4, 17.5)  # wall_2
    body += box(w3_x, w3_y, t, 4.5, 18, 16.5)  # wall_3

    body += gusset(w2_x - 19 / 2 + 8, w2_y - 2, t, -90, 4, 9.5, 8)  # rib_1
    body += gusset(s3_x0 + s3_t, s3_y0 + 14, t, 0, 3.5, 11, 8)  # rib_3
    body += gusset(row_x, south, t, 90, 3, 6, 10.5)  # rib_5

    # ---- Ears and their holes
    for x, y, heading, ear_w, reach, dia in (
        (length, width - 45, 0, 11.5, 11.5, 4.0),  # ear_1, hole_2
        (length - 52.5, width, 90, 14.0, 16.5, 3.5),  # ear_2, hole_6
        (cx, width, 90, 10.5, 12.0, 3.6),  # ear_3, hole_7
        (51.5, 0, -90, 14.0, 15.5, 6.5),  # ear_4, hole_8
    ):
        place = Pos(x, y, 0) * Rot(0, 0, heading)
        body += place * extrude(SlotOverall(2 * reach, ear_w), t)
        body -= place * rod(reach - ear_w / 2, 0, -1, dia, t + 2)

    # ---- Holes through the floor
    holes = [
        (s4_x, s4_y, 5.3),  # hole_1
        (s2_x, s2_y, 4.1),  # hole_3
        (hole5_x, hole5_y, 3.7),  # hole_5
        (row_x, s2_y - 26.5, 4.8),  # hole_9
    ]
    # pattern_1, pattern_2 and pattern_3
    holes += [(x, y, 3.4) for x in (west + 6, east - 6) for y in (south + 6, north - 6)]
    holes += [(row_x, cy + (i - 1.5) * 7.1, 3.6) for i in range(4)]
    holes += [(east - 6.5, cy + (i - 1) * 8.7, 4.2) for i in range(3)]
    for x, y, dia in holes:
        body -= rod(x, y, -1, dia, t + 2)
    body -= rod(cx, boss2_y, -1, 4.3, t + 9.5 + 2)  # hole_4

    # ---- Slots 1 to 3
    body -= box(slot1_x, slot1_y, -1, 5.4, 11, t + 2)
    body -= box(s3_x1 - s3_t / 2, s3_y0 + 14.5, t + s3_h - 6, s3_t + 1, 7, 7)
    body -= box(48, width - rim / 2, t + rim_h - 11, 5, rim + 1, 12)

    # ---- Teardrops 1 to 5
    body -= teardrop(w3_x, w3_y, t + 4, "X", 3.6, 4.5)
    body -= teardrop(s3_x1 - 12, s3_y0 + s3_t / 2, t + 5.5, "Y", 6.4, s3_t)
    body -= teardrop(length - 11, rim / 2, t + 7.5, "Y", 6.2, rim)
    body -= teardrop(rim / 2, slot1_y - 11, t + 4.5, "X", 4, rim)
    body -= teardrop(length - rim / 2, hole5_y - 7.5, t + 7.5, "X", 5.2, rim)

    return body
