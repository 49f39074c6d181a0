from nurb import *


def pocket_cutter(bore, floor, top, bevel):
    """A flat-floored pocket and its 45 degree mouth, as one revolve."""
    r = bore / 2
    points = [
        (0, floor),
        (r, floor),
        (r, top - bevel),
        (r + bevel, top),
        (r + bevel, top + 1),
        (0, top + 1),
    ]
    return revolve(Plane.XZ * Polygon(*points, align=None), Axis.Z)
