from nurb import *


@part
def cable_clip(bundle_diameter=8.0, draft=False):
    """Screw-down U clip, with its tab on the -X side.

    bundle_diameter: how wide the bundle of cables is
    """
    wall, base, tab, length, soft = 2.4, 3.0, 10.0, 12.0, 1.0
    channel = bundle_diameter + 0.4
    right, top = channel + 2 * wall, base + bundle_diameter
    with BuildPart() as clip:
        with BuildSketch(Plane.XZ):
            Polygon(
                (-tab, 0),
                (right, 0),
                (right, top),
                (right - wall, top),
                (right - wall, base),
                (wall, base),
                (wall, top),
                (0, top),
                (0, base),
                (-tab, base),
                align=None,
            )
        extrude(amount=length / 2, both=True)
        with Locations((-tab / 2, 0, 0)):
            Hole(measured("screw_hole") / 2)
        if not draft:

            def outer(e):
                c = e.center()
                if e.geom_type == GeomType.CIRCLE:
                    return False
                at_side = abs(c.X + tab) < 1e-4 or abs(c.X - right) < 1e-4
                shoulder = abs(c.X) < 1e-4 and abs(c.Z - top) < 1e-4
                return (at_side and c.Z > 0.1) or shoulder

            fillet(clip.edges().filter_by(outer), soft)
    return Pos(-44.0, 27.0, 0) * clip.part
