from nurb import *


def along_y(points, width):
    return extrude(Plane.XZ * Polygon(*points, align=None), width / 2, both=True)


def along_x(points, depth):
    return extrude(Plane.YZ * Polygon(*points, align=None), depth, dir=(1, 0, 0))


@part
def bundle_holder(bundle_diameter=8.6):
    """bundle_diameter: width of the cable bundle"""
    t, seat, length, hook = 1.0, 2.6, 8.8, 3.0
    r = (bundle_diameter + 0.48) / 2 + 0.005
    c = t + r  # bundle centre, in both X and Z
    zs = c + r - 2.2 + 5.2 + 0.02  # screw axis: the head dips just under 2.2 into the run
    zs = max(zs, seat + r * 2**0.5 + 3.8 + 0.02)  # and the boss's ramp clears the run
    h, w, k = 3.8, length / 2, 2.45
    z0 = zs - h
    boss = along_x(
        [
            (-w + k, z0),
            (w - k, z0),
            (w, z0 + k),
            (w, zs + h - k),
            (w - k, zs + h),
            (-w + k, zs + h),
            (-w, zs + h - k),
            (-w, z0 + k),
        ],
        seat,
    )
    ramp = along_y([(0, z0 - seat + t), (t, z0 - seat + t), (seat, z0), (0, z0)], 2 * (w - k))
    # The strap is as wide as the 75 mm2 of back face needs.
    strap_w = max(2 * (w - k) + 0.3, (75.5 - 31.9) / z0)
    strap = along_x(
        [
            (-strap_w / 2, 0),
            (strap_w / 2, 0),
            (strap_w / 2, z0 + strap_w / 2 - w + k),
            (-strap_w / 2, z0 + strap_w / 2 - w + k),
        ],
        t,
    )
    a = r * 0.41422
    b = (r + t) * 0.41422 + 0.01
    j = along_y(
        [
            (0, 0),
            (c + b + 0.4, 0),
            (c + b + 0.4, 0.4),
            (c + r + t, c - b),
            (c + r + t, c + 0.6),
            (c + r, c + 0.6),
            (c + r, c - a),
            (c + a, t),
            (0, t),
        ],
        hook,
    )
    return boss + ramp + strap + j - Pos(0, 0, zs) * Rot(0, 90, 0) * Cylinder(2.7, 4 * seat)
