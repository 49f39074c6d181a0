from math import sqrt

from nurb import *


@part
def pole_rest(pole_diameter=20.0, draft=False):
    """Cradle carried on three rails, with two pointed arches between them.

    pole_diameter: how wide the pole is
    """
    axis, length, wall, leg, keel = 18.0, 20.0, 2.4, 3.0, 5.0
    r = pole_diameter / 2 + 0.25
    if r > 11.5:
        reject("no room for the arches: keep pole_diameter at 22.5 or under", param="pole_diameter")
    half = r + wall
    top = axis - 0.2 * r
    body = Pos(0, 0, top / 2) * Box(2 * half, length, top)
    if not draft:
        # Corners, then the rim, before the cuts: no slivers, and the cradle stays true.
        body = polish(body, body.edges().filter_by(Axis.Z), 1.0)
        body = polish(body, body.faces().sort_by(Axis.Z)[-1].edges(), 1.0)
    inner, outer = keel / 2, half - leg
    mid, span = (inner + outer) / 2, (outer - inner) / 2
    peak = axis - sqrt((r + 2.0) ** 2 - mid**2)
    arch = Polygon(
        (-span, -1), (span, -1), (span, peak - span), (0, peak), (-span, peak - span), align=None
    )
    for x in (-mid, mid):
        body -= extrude(Plane.XZ * Pos(x, 0) * arch, length, both=True)
    return body - Pos(0, 0, axis) * Rot(90, 0, 0) * Cylinder(r, length + 2)
