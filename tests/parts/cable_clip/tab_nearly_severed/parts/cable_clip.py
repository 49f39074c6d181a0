"""The tab hangs on by a 1.2 mm neck out of 12."""

from nurb import *


def slab(x0, x1, y0, y1, z0, z1):
    return Pos((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2) * Box(x1 - x0, y1 - y0, z1 - z0)


@part
def cable_clip(bundle_diameter=8.0):
    d = bundle_diameter
    w, h = d + 5.2, d + 3.0
    s = slab(0, w, 0, 12, 0, h) + slab(w, w + 10, 0, 12, 0, 3)
    s -= slab(2.4, w - 2.4, -1, 13, 3, h + 1)
    s -= Pos(w + 5, 6, 1.5) * Cylinder(2.1, 5)
    s -= [slab(w, w + 1.2, -1, 5.4, -1, 4), slab(w, w + 1.2, 6.6, 13, -1, 4)]
    return s
