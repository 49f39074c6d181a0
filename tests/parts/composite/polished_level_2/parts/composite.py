from finish import polish_exposed
from nurb import *
from shapes import block, cyl, ear, prism, run, screw_seat, teardrop, trapezoid


@part
def composite(length=76.0, width=49.5, thickness=6.5, draft=False):
    L, W, T = length, width, thickness
    wall_x, wall_y = L - 32, W - 23.5
    pad_x, pad_y = wall_x - 12 - 3 - 9.5, W / 2
    body = block(L / 2, W / 2, L, W, 0, T)
    body += block(wall_x, wall_y, 24, 3, T, T + 15)  # wall_1
    body += block(pad_x, pad_y, 19, 17.5, T, T + 6)  # pad_1
    body += ear(32.5, 10, 12.5, T)
    cuts = [
        run(teardrop(4.4), wall_x + 12 - 11, wall_y, T + 4.5, "y", 4),
        screw_seat(pad_x - 9.5 + 9, pad_y + 8.75 - 8, T + 6, 4.5, 8.3, 4.2),
        cyl(32.5, -7.5, 3.6, 0, T),  # hole_1
        cyl(L - 12, 21, 3.7, 0, T),  # hole_2
        prism(Rot(0, 0, 90) * trapezoid(5, 8.5, 4), L, W - 16.5, 0, T),  # dovetail_1
    ]
    for cut in cuts:
        body -= cut
    if draft:
        return body
    square = [(x, y) for x in (0, L) for y in (0, W)]
    square += [(pad_x + a, pad_y + b) for a in (-9.5, 9.5) for b in (-8.75, 8.75)]
    return polish_exposed(body, cuts, square)
