from math import cos, radians, sin

from nurb import *
from shapes import (
    block,
    cyl,
    ear,
    notch,
    nut_trap,
    poly,
    prism,
    run,
    screw_seat,
    stadium,
    teardrop,
    trapezoid,
)


@part
def composite(length=158.5, width=102.0, thickness=5.9):
    L, W, T = length, width, thickness
    cx, cy = L / 2, W / 2
    rib1_x, rib1_y = L - 63, W - 37.5 + 8.5
    box_x = rib1_x + 14.5 + 5.5 + 12.25
    cup_x, cup_y = box_x + 7.5, rib1_y - 55
    boss1_x, boss1_y = 21, W - 29.5 - 7.5
    wall4_y = boss1_y - 7.5 - 7 - 2.25
    boss2_x, boss2_y = cx - 34.5, wall4_y + 34
    boss3_x = boss1_x + 25.5
    rib5_x = L - 6 - 2
    slot1_x = box_x + 12.25 - 3.2 - 8.5

    c = 2.5
    outline = poly((c, 0), (L - c, 0), (L, c), (L, W - c), (L - c, W), (c, W), (0, W - c), (0, c))
    body = prism(outline, 0, 0, 0, T)
    for solid in [
        block(69, rib1_y, 4.5, 24, T, T + 17.5),  # wall_1
        block(2, (10 + W - 6.5) / 2, 4, W - 16.5, T, T + 11),  # wall_2
        block(L - 1.5, (8 + W - 9.5) / 2, 3, W - 17.5, T, T + 21),  # wall_3
        block(boss1_x, wall4_y, 26, 4.5, T, T + 18),  # wall_4
        block(cx, 44, 23, 16, T, T + 7.5),  # pad_1
        block(boss1_x, 32, 26.5, 16, T, T + 4.5),  # pad_2
        # shell_1 to shell_3
        cyl(52, cy, 15 + 7.2, T, T + 11) - cyl(52, cy, 15, T, T + 11),
        block(box_x, cy, 24.5, 32, T, T + 12) - block(box_x, cy, 24.5 - 6.4, 32 - 6.4, T, T + 12),
        cyl(cup_x, cup_y, 14.5 + 6, T, T + 11.5) - cyl(cup_x, cup_y, 14.5, T, T + 11.5),
        block(boss1_x, boss1_y, 15, 15, T, T + 9),  # boss_1
        cyl(boss2_x, boss2_y, 11.5, T, T + 12),  # boss_2
        cyl(boss3_x, cup_y, 14, T, T + 5.5),  # boss_3
        stadium(rib1_x, rib1_y, 29, 3.5, "x", T, T + 4),  # rib_1
        block(boss1_x, boss1_y, 23, 3, T, T + 5.5),  # rib_2
        stadium(boss1_x + 7.5 + 4 + 19.75, W - 4.5, 39.5, 3, "x", T, T + 4.5),  # rib_3
        block(boss2_x, boss2_y, 20, 3, T, T + 4.5),  # rib_4
        stadium(rib5_x, W - 34 - 15, 30, 4, "y", T, T + 3),  # rib_5
        block(boss3_x, cup_y, 4, 24, T, T + 3),  # rib_6
        # pattern_1, pattern_2
        *[
            cyl(L - 71.5 + 6.25 * cos(radians(a)), W - 12.5 + 6.25 * sin(radians(a)), 5.5, T, T + 6)
            for a in (90, 210, 330)
        ],
        *[cyl(cx + a, rib1_y - 57.5 + b, 5.5, T, T + 8) for a in (-10.5, 0, 10.5) for b in (-5, 5)],
        ear(cx, 13, 15.5, T),
        ear(L - 57, 10.5, 12.5, T),
        prism(trapezoid(7, 10.5, 6), cx, W, 0, T),  # dovetail_2
        run(trapezoid(8, 12, 5), rib5_x - 46, cy, T, "y", 30.5),  # dovetail_3
    ]:
        body += solid
    for cut in [
        screw_seat(cx, W - 37.5, T, 3.4, 7.2, 3.4),
        screw_seat(boss1_x, boss1_y, T + 9, 4.5, 7.9, 4.4),
        run(trapezoid(11.5, 8, 5), cx, 44, T + 2.5, "y", 17),  # dovetail_1
        stadium(slot1_x, cy - 16 + 3.2 + 12.5, 10, 6, "x", 0, T),  # slot_1
        run(notch(8, 7, True), 2, 10 + 9.5, T + 11, "x", 5),  # slot_2
        run(notch(5, 8.5, False), slot1_x, cy + 16 - 1.6, T + 12, "y", 4.2),  # slot_3
        run(notch(8, 9, True), box_x - 12.25 + 1.6, cy - 16 + 14, T + 12, "x", 4.2),  # slot_4
        cyl(boss1_x, 40 - 7, 7, T + 4.5 - 3.6, T + 4.5),  # pocket_1
        nut_trap(52, cy, T, 7.4, 3.7, 4.5, "y"),
        nut_trap(cx, -9, T, 5.7, 3.1, 3.4, "y"),
        nut_trap(boss3_x, cup_y, T + 5.5, 5.7, 3.1, 3.4, "y"),
        run(teardrop(5.6), 69, rib1_y - 12 + 10, T + 8, "x", 5.5),
        cyl(cup_x, cup_y, 6.3, 0, T),  # hole_1
        cyl(boss2_x, boss2_y, 4.6, T + 12 - 8.5, T + 12),  # hole_2
        cyl(L - 57, -7.25, 3.9, 0, T),  # hole_3
    ]:
        body -= cut
    return body
