from math import sqrt

from nurb import *


def screw_bore(diameter, height, depth):
    """A teardrop along X, so the crown prints without sagging."""
    r = diameter / 2
    k = r / sqrt(2)
    roof = Polygon((0, 0), (k, k), (0, 2 * k), (-k, k), align=None)
    return Pos(0, 0, height) * extrude(Plane.YZ * (Circle(r) + roof), depth + 1, both=True)


@part
def bundle_holder(bundle_diameter=10.6, length=9.0, draft=False):
    """Closed octagonal tunnel under a screw tab: thread the cables through.

    bundle_diameter: how thick the cable bundle is
    length: how far the tunnel runs along the cables
    """
    if bundle_diameter < 5:
        reject("bundle_diameter must be at least 5", param="bundle_diameter")
    wall = 2.0
    r = bundle_diameter / 2 + 0.3
    c = r + wall  # the tunnel's centre, in both X and Z
    cut = c * (2 - sqrt(2))
    screw = 2 * c + 3.7
    top = screw + 4.8
    profile = Polygon(
        (0, 0),
        (2 * c - cut, 0),
        (2 * c, cut),
        (2 * c, 2 * c - cut),
        (2 * c - cut, 2 * c),
        (wall, 2 * c),
        (wall, top),
        (0, top),
        align=None,
    ) - Pos(c, c) * RegularPolygon(r, 8, major_radius=False, rotation=22.5)
    body = extrude(Plane.XZ * profile, length / 2, both=True)
    body = chamfer(body.edges().filter_by(Axis.X).group_by(Axis.Z)[-1], 2.2)
    if not draft:

        def exposed(e):
            b, m = e.bounding_box(), e.center()
            outside = (m.X - c) ** 2 + (m.Z - c) ** 2 > (c - 0.1) ** 2
            ring = outside and b.size.Y < 0.01 and b.min.Z > 1 and wall + 1 < b.max.X
            tab = wall - 0.01 < b.min.X and 2 * c + 1 < b.max.Z
            return ring or tab

        body = polish(body, body.edges().filter_by(exposed), 0.8)
    return body - screw_bore(3.4, screw, wall)
