from nurb import *
from outlines import teardrop


@part
def bundle_holder(bundle_diameter=8.0):
    """Two closed, pointed hoops on a strap, with the screw between them.

    bundle_diameter: how wide the bundle of cables is
    """
    plate, wall, hoop = 2.6, 1.7, 4.5
    gap = measured("screw_head_width") + 1.2
    length = gap + 2 * hoop
    r = bundle_diameter / 2 + 0.3
    cx, cz = 4.2 + r, wall + r
    out = r + wall
    peak = cz + out * 2**0.5
    strap_top = max(cz + r + 1.5, 12.5)
    screw_z = strap_top - 5.6
    outline = Polygon(
        (0, 0),
        (cx + out, 0),
        (cx + out, peak - out),
        (cx, peak),
        (plate, strap_top),
        (0, strap_top),
        align=None,
    )
    outline = fillet(outline.vertices().filter_by(lambda v: plate + 0.1 < v.X and v.Y > 0.1), 2.5)
    ring = Plane.XZ * (outline - Pos(cx, cz) * teardrop(r))
    body = Box(plate, length, strap_top, align=(Align.MIN, Align.CENTER, Align.MIN))
    for side in (-1, 1):
        body += Pos(0, side * (gap + hoop) / 2, 0) * extrude(ring, hoop / 2, both=True)
    body -= extrude(Plane.YZ * Pos(0, screw_z) * teardrop(measured("screw_bore") / 2), 4, both=True)
    return Pos(-57.0, 23.0, 0) * body
