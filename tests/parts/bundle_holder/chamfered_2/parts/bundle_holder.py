from math import radians, tan

from nurb import *


@part
def bundle_holder(bundle_diameter=8.0, draft=False):
    """Closed eight-sided eyelet for a cable bundle, hanging from a screw ear.

    bundle_diameter: how wide the bundle of cables is
    """
    length, back, wall, bore, head = 11.0, 2.6, 2.0, 4.4, 8.4
    r = bundle_diameter / 2 + 0.3
    cx, cz = back + r, wall + r
    front, roof = cx + r + wall, cz + r + wall
    facet = (r + wall) * (1 - tan(radians(22.5)))
    screw_z = roof + head / 2 + 0.3
    top = screw_z + head / 2 + 1.0
    profile = Polygon(
        (0, 0),
        (front - facet, 0),
        (front, facet),
        (front, roof - facet),
        (front - facet, roof),
        (back, roof),
        (back, top),
        (0, top),
        align=None,
    )
    body = extrude(Plane.XZ * profile, length / 2, both=True)
    shoulders = body.edges().filter_by(Axis.X).group_by(Axis.Z)[-1]
    body = chamfer(shoulders, 2.5)
    if not draft:

        def exposed(e):
            b = e.bounding_box()
            ear = roof - 0.01 < b.min.Z and roof + 0.01 < b.max.Z and back - 0.01 < b.min.X
            return ear

        body = polish(body, body.edges().filter_by(exposed), 0.8)
    tunnel = Pos(cx, cz) * RegularPolygon(r, 8, major_radius=False, rotation=22.5)
    body -= extrude(Plane.XZ * tunnel, length, both=True)
    return body - Pos(0, 0, screw_z) * Rot(0, 90, 0) * Cylinder(bore / 2, 2 * back + 1)
