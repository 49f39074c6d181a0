"""Three of the four walls stop 1.05 below the rim."""

from nurb import *


def slab(x0, x1, y0, y1, z0, z1):
    return Pos((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2) * Box(x1 - x0, y1 - y0, z1 - z0)


@part
def leg_cup():
    w, d, lift = measured("leg_width"), measured("leg_depth"), measured("lift")
    x, y, h = w + 4.4, d + 4.4, lift + 8.0
    s = slab(0, x, 0, y, 0, h) - slab(2, x - 2, 2, y - 2, lift, h + 1)
    s -= slab(2, x + 1, -1, y + 1, h - 1.05, h + 1)
    return s
