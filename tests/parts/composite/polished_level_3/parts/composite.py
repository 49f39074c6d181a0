from finish import polish_exposed
from nurb import *
from shapes import block, cyl, gusset, notch, nut_trap, run, teardrop, trapezoid


@part
def composite(length=98.0, width=79.5, thickness=6.8, draft=False):
    L, W, T = length, width, thickness
    w, top = 3.2, T + 14.5
    dove_x, dove_y = w + 13.5, w + 36
    wall_x, wall_y = dove_x + 42.5, dove_y - 8.5
    boss2_y = W - w - 16
    nut_x, nut_y = L - w - 12, dove_y + 26.5

    body = block(L / 2, W / 2, L, W, 0, top, 5)
    body -= block(L / 2, W / 2, L - 2 * w, W - 2 * w, T, top, 1.8)
    rails = [
        run(trapezoid(7, 10, 4), dove_x, dove_y, T, "y", 18.5),
        run(trapezoid(7, 10, 3.5), nut_x - 32, wall_y + 25.5, T, "x", 25),
        run(trapezoid(7.5, 11.5, 5.5), L - w - 18, W / 2, T, "y", 24),
    ]
    rib = gusset(nut_x, w, T, 3.5, 10, 9)
    for solid in [
        *rails,
        rib,
        block(wall_x, wall_y, 3, 28.5, T, T + 16.5),  # wall_1
        cyl(wall_x - 30.5, wall_y - 13, 10, T, T + 4.5),  # boss_1
        cyl(w + 14, boss2_y, 10.5, T, T + 5),  # boss_2
    ]:
        body += solid
    cuts = [
        nut_trap(nut_x, nut_y, T, 7.4, 3.4, 4.5, "x"),
        nut_trap(nut_x - 36.5, w + 11, T, 7.2, 3.4, 4.5, "x"),
        run(teardrop(3.8), L - w / 2, W - 14.5, T + 4.5, "x", w + 1),
        run(notch(5, 7.5, True), w / 2, boss2_y, top, "x", w + 1),  # slot_1
        block(wall_x - 1.5 - 3 - 6.25, W / 2, 12.5, 14, T - 3.2, T, 3),  # pocket_1
    ]
    for cut in cuts:
        body -= cut
    if draft:
        return body
    return polish_exposed(body, cuts + rails + [rib])
