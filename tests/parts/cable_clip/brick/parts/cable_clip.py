"""A solid brick with the right bounding box."""

from nurb import *


def slab(x0, x1, y0, y1, z0, z1):
    return Pos((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2) * Box(x1 - x0, y1 - y0, z1 - z0)


@part
def cable_clip(bundle_diameter=8.0):
    return slab(0, bundle_diameter + 15.2, 0, 12, 0, bundle_diameter + 3)
