from math import sqrt

from nurb import *


def screw_bore(diameter, height, depth):
    """A teardrop along X, so the crown prints without sagging."""
    r = diameter / 2
    k = r / sqrt(2)
    roof = Polygon((0, 0), (k, k), (0, 2 * k), (-k, k), align=None)
    return Pos(0, 0, height) * extrude(Plane.YZ * (Circle(r) + roof), depth + 1, both=True)


@part
def bundle_holder(bundle_diameter=8.0, length=12.0, draft=False):
    """Open J-hook: screw it up, then drop the bundle in from above.

    bundle_diameter: how thick the cable bundle is
    length: how far the hook runs along the cables
    """
    if bundle_diameter < 4:
        reject("bundle_diameter must be at least 4", param="bundle_diameter")
    back, wall, relief = 2.6, 2.2, 2.0
    inner = back + bundle_diameter + 0.6
    outer = inner + wall
    lip = wall + 0.7 * bundle_diameter
    # High enough for the bundle to pass between the lip and the fitted head.
    screw = lip + 0.8 * bundle_diameter + 4.2
    top = screw + 5.6
    relief = min(relief, 0.25 * bundle_diameter)
    profile = Polygon(
        (0, 0),
        (outer, 0),
        (outer, lip - 1),
        (outer - 1, lip),
        (inner, lip),
        (inner, wall + relief),
        (inner - relief, wall),
        (back + relief, wall),
        (back, wall + relief),
        (back, top),
        (0, top),
        align=None,
    )
    body = extrude(Plane.XZ * profile, length / 2, both=True)
    body = chamfer(body.edges().filter_by(Axis.X).group_by(Axis.Z)[-1], 3.0)
    if not draft:

        def exposed(e):
            b = e.bounding_box()
            hook = inner - 0.01 < b.min.X and wall + relief + 0.01 < b.max.Z and b.size.Y < 0.01
            hook = hook and inner + 0.01 < b.max.X
            plate = abs(b.min.X - back) < 0.01 and b.size.X < 0.01 and top - 3.01 < b.min.Z
            return hook or plate

        body = polish(body, body.edges().filter_by(exposed), 1.0)
    return body - screw_bore(4.4, screw, back)
