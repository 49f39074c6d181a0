from nurb import *


@part
def bundle_holder(bundle_diameter=8.6):
    """bundle_diameter: width of the cable bundle"""
    t, seat, h, k = 1.0, 2.6, 3.8, 2.2
    r = (bundle_diameter + 0.48) / 2 + 0.005
    # The bundle passes in front of the screw head, which reaches just under 2.2 into it.
    cx, cz = seat + 4.0 - 2.18 + r, t + r
    y0, band = 5.22, 4.56  # the loop stands beside the driver's path: a third of the length

    def d_shape(x0, s, a):
        return Polygon(
            (x0, cz - s),
            (cx + a, cz - s),
            (cx + s, cz - a),
            (cx + s, cz + a),
            (cx + a, cz + s),
            (x0, cz + s),
            align=None,
        )

    ring = d_shape(0, r + t, (r + t) * 0.41422 + 0.01) - d_shape(t, r, r * 0.41422)
    ring += Pos(cx + (r + t) * 0.41422 + 0.01, 0.2) * Rectangle(0.8, 0.4)  # square toe on the bed
    loop = Pos(0, y0, 0) * extrude(Plane.XZ * ring, band, dir=(0, 1, 0))
    ear = Polygon((-h, 0), (y0, 0), (y0, 2 * h), (-h + k, 2 * h), (-h, 2 * h - k), align=None)
    pad = extrude(Plane.YZ * ear, seat, dir=(1, 0, 0))
    return loop + pad - Pos(0, 0, h) * Rot(0, 90, 0) * Cylinder(2.7, 4 * seat)
