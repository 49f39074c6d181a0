from finish import polish_exposed
from nurb import *
from shapes import block, nut_trap, run, teardrop


@part
def composite(length=61.5, width=41.0, thickness=6.9, draft=False):
    L, W, T = length, width, thickness
    body = block(L / 2, W / 2, L, W, 0, T)
    x0, x1 = 4, L - 7.5
    body += block((x0 + x1) / 2, 1.5, x1 - x0, 3, T, T + 17)  # wall_1
    nut_x = L - 27
    cuts = [
        nut_trap(nut_x, W - 19.5, T, 7.5, 3.4, 4.5, "y"),
        run(teardrop(5.6), nut_x + 5, 1.5, T + 5.5, "y", 4),
    ]
    for cut in cuts:
        body -= cut
    if draft:
        return body
    return polish_exposed(body, cuts, [(x, y) for x in (0, L) for y in (0, W)])
