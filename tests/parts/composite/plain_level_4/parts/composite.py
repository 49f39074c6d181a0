from nurb import *
from shapes import (
    block,
    cyl,
    gusset,
    notch,
    nut_trap,
    prism,
    run,
    screw_seat,
    stadium,
    teardrop,
    trapezoid,
)


@part
def composite(length=131.0, width=89.0, thickness=6.6):
    L, W, T = length, width, thickness
    nut_x, nut_y = L - 23, W / 2
    pad_x, pad_y = nut_x, nut_y - 17
    wall3_y = pad_y + 8.75 + 3 + 14.25
    wall4_y = wall3_y + 14.25 + 3 + 1.75
    wall5_x = nut_x - 90
    cup_x, cup_y = pad_x - 60.5, 31.5
    pocket2_y = wall4_y - 1.75 - 7 - 5.25
    pocket3_y = 8 + 5.75
    grid_x, grid_y = nut_x - 28.5, W - 33.5
    rib2_x = L - 8.5 - 14.25

    body = block(L / 2, W / 2, L, W, 0, T)
    for solid in [
        block(L / 2, W - 1.75, L, 3.5, T, T + 13.5),  # wall_1
        block(L / 2, 2.25, L, 4.5, T, T + 11.5),  # wall_2
        block(pad_x, pad_y, 25.5, 17.5, T, T + 4.5, 4),  # pad_1
        block(L / 2, wall3_y, 4, 28.5, T, T + 15),  # wall_3
        block(38 + 11, wall4_y, 22, 3.5, T, T + 11.5),  # wall_4
        block(wall5_x, wall4_y, 25.5, 4.5, T, T + 13.5),  # wall_5
        cyl(cup_x, cup_y, 10.5 + 6.4, T, T + 13) - cyl(cup_x, cup_y, 10.5, T, T + 13),
        gusset(wall5_x - 12.75 + 9, wall4_y - 2.25, T, 3, 11, -7.5),  # rib_1
        stadium(rib2_x, W - 32.5, 28.5, 3, "x", T, T + 3.5),  # rib_2
        gusset(L - 45.5, W - 3.5, T, 4, 9, -6),  # rib_3
    ]:
        body += solid
    for cut in [
        nut_trap(nut_x, nut_y, T, 7.2, 3.4, 4.5, "x"),
        nut_trap(cup_x + 29, grid_y + 22.5, T, 5.9, 2.7, 3.4, "y"),
        run(teardrop(5.8), nut_x - 44, W - 1.75, T + 5.5, "y", 4.5),
        run(notch(4, 7.5, True), cup_x + 57, W - 1.75, T + 13.5, "y", 4.5),  # slot_1
        stadium(22.5, 31, 20.5, 4.8, "y", 0, T),  # slot_2
        run(notch(8.5, 6.5, False), wall5_x + 102, 2.25, T + 11.5, "y", 5.5),  # slot_3
        block(nut_x - 29.5, 13, 16.5, 4.2, 0, T),  # slot_4
        block(pad_x, wall4_y, 11, 13.5, T - 4.2, T),  # pocket_1
        block(32, pocket2_y, 18, 10.5, T - 4.4, T, 2.5),  # pocket_2
        block(cup_x, pocket3_y, 13.5, 11.5, T - 2.4, T, 1.5),  # pocket_3
        screw_seat(26.5, pocket3_y, T, 3.4, 7.4, 3.6),
        prism(Rot(0, 0, -90) * trapezoid(7.5, 12, 5.5), 0, pocket2_y - 28, 0, T),  # dovetail_1
        cyl(cup_x, cup_y, 3.6, 0, T),  # hole_1
        cyl(26.5 + 44, wall4_y - 40, 5.5, 0, T),  # hole_2
        # pattern_1 to pattern_3
        *[stadium(pad_x - 12.75 + 12, pad_y + d, 11.5, 3.5, "x", 0, T + 4.5) for d in (-4, 4)],
        *[cyl(grid_x + a, grid_y + b, 4, 0, T) for a in (-3.5, 3.5) for b in (-10, 0, 10)],
        *[cyl(rib2_x + d, wall4_y - 59, 3, 0, T) for d in (-7.5, 0, 7.5)],
    ]:
        body -= cut
    return body
