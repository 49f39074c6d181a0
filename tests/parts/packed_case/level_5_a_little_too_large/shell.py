"""The shape that the case and the lid share: a half box with one pocket per component.

Coordinates are those of the closed box, with the origin at the cavity's lower corner.
"""

from layout import CAVITY, COMPONENTS, FINS, POCKET_RIM
from nurb import *

CLEAR = 0.15  # from a component to any printed surface
PLUG_CLEAR = 0.3  # round a plug
POST = 4.4  # how far a screw post reaches into the cavity
SCREW = POST - 3.1  # from the cavity's corner to the screw's axis
SEAM = 20.3  # between the lower and the upper plug openings


def block(lo, hi):
    return Pos(*((a + b) / 2 for a, b in zip(lo, hi))) * Box(*(b - a for a, b in zip(lo, hi)))


def half(wall, upper):
    """The case, or the lid if `upper`, where it stands in the closed box."""
    if wall < 1.8 - 1e-6:
        reject("a wall under 1.8 leaves the screw posts under 6.2 across", param="wall")
    w, d, h = CAVITY

    def layer(x0, y0, z0, x1, y1, z1):  # z counts from this half's own plate
        if upper:
            z0, z1 = h - z1, h - z0
        return block((x0, y0, z0), (x1, y1, z1))

    body = layer(-wall, -wall, -wall, w + wall, d + wall, h - SEAM if upper else SEAM)
    body = chamfer(body.edges().filter_by(Axis.Z), 1.0)
    body -= layer(POST, 0, POCKET_RIM, w - POST, d, h) + layer(0, POST, POCKET_RIM, w, d - POST, h)

    cuts = []
    for lo, size, in_lid, port in COMPONENTS.values():
        if in_lid != upper:
            continue
        a = [v - CLEAR for v in lo]
        b = [v + s + CLEAR for v, s in zip(lo, size)]
        for k in (0, 1):  # leave no hairline step between a pocket and the wall
            a[k] = 0 if a[k] < 0.35 else a[k]
            b[k] = CAVITY[k] if b[k] > CAVITY[k] - 0.35 else b[k]
        cuts.append(block(a, b))
        if port:
            axis, far, plug_width, plug_height = port
            middle = [v + s / 2 for v, s in zip(lo, size)]
            reach = [plug_width / 2 + PLUG_CLEAR] * 2 + [plug_height / 2 + PLUG_CLEAR]
            a = [m - r for m, r in zip(middle, reach)]
            b = [m + r for m, r in zip(middle, reach)]
            a[axis], b[axis] = sorted((middle[axis], CAVITY[axis] + wall + 1 if far else -wall - 1))
            cuts.append(block(a, b))
    for x in (SCREW, w - SCREW):
        for y in (SCREW, d - SCREW):
            cuts.append(Pos(x, y, SEAM) * (Cylinder(1.7, 2 * h) if upper else Cylinder(1.3, 24)))
    body -= cuts
    # Fins reach between this half's components to stop those of the other half.
    body += [block(lo, hi) for lo, hi, in_lid in FINS if in_lid == upper]
    return body.solid()


def print_pose(wall, upper):
    """From the closed box to the bed, plate down."""
    if upper:
        return Pos(0, CAVITY[1], CAVITY[2] + wall) * Rot(180, 0, 0)
    return Pos(0, 0, wall)
