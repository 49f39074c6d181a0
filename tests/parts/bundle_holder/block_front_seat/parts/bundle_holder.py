"""Tunnel block; the screw head seats on the flat front face, 10.8 from the wall."""

from nurb import *


def slab(x0, x1, y0, y1, z0, z1):
    return Pos((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2) * Box(x1 - x0, y1 - y0, z1 - z0)


@part
def bundle_holder(bundle_diameter=8.0):
    c = bundle_diameter + 0.4
    zc = 1.2 + c + 4.2
    s = slab(0, c + 2.4, 0, 10, 0, zc + 4.4) - slab(1.2, 1.2 + c, -1, 11, 1.2, 1.2 + c)
    s -= Pos(0, 5, zc) * Rot(0, 90, 0) * Cylinder(2.2, 60)
    return s
