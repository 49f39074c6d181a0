from nurb import *


@part
def bundle_holder(bundle_diameter=8.0, draft=False):
    """Open J hook for a cable bundle, with the screw above it.

    bundle_diameter: how wide the bundle of cables is
    """
    length, back, floor, lip, bore, head = 11.0, 2.6, 2.0, 2.2, 4.4, 8.4
    gap = bundle_diameter + 0.6
    front = back + gap + lip
    lip_top = floor + 0.85 * gap
    screw_z = floor + gap + head / 2
    top = screw_z + head / 2 + 1.0
    relief = 0.25 * gap  # structural 45s, just outside the bundle's circle
    profile = Polygon(
        (0, 0),
        (front, 0),
        (front, lip_top),
        (back + gap, lip_top),
        (back + gap, floor + relief),
        (back + gap - relief, floor),
        (back + relief, floor),
        (back, floor + relief),
        (back, top),
        (0, top),
        align=None,
    )
    body = extrude(Plane.XZ * profile, length / 2, both=True)
    if not draft:

        def exposed(e):
            b = e.bounding_box()
            on_front = front - 0.01 < b.min.X and b.max.Z > 0.01
            on_top = top - 0.01 < b.min.Z and b.max.X > 0.01
            return on_front or on_top

        body = polish(body, body.edges().filter_by(exposed), 1.0)
    return body - Pos(0, 0, screw_z) * Rot(0, 90, 0) * Cylinder(bore / 2, 2 * back + 1)
