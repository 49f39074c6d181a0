from nurb import *


@part
def pole_rest(pole_diameter=20.0, draft=False):
    """Goblet-shaped cradle on a flat foot.

    pole_diameter: how wide the pole is
    """
    axis, length, wall, foot, stem = 18.0, 20.0, 2.4, 2.4, 3.0
    r = pole_diameter / 2 + 0.25
    if r > 12.0:
        reject(
            "the cradle gets too thin: keep pole_diameter at 23.5 or under", param="pole_diameter"
        )
    half = r + wall
    top = axis - 0.2 * r
    right = [(half, 0), (half, foot), (stem, foot), (half, foot + half - stem), (half, top)]
    profile = Polygon(*right, *[(-x, z) for x, z in reversed(right)], align=None)
    body = extrude(Plane.XZ * profile, length / 2, both=True)
    if not draft:
        tops = body.faces().sort_by(Axis.Z)[-1].edges()
        rim = [
            e
            for e in body.edges()
            if abs(e.center().Z - foot) < 0.01 and abs(e.center().X) > half - 0.01
        ]
        corners = [e for e in body.edges().filter_by(Axis.Z) if foot > e.center().Z]
        body = polish(body, list(tops) + rim + corners, 1.0)
    return body - Pos(0, 0, axis) * Rot(90, 0, 0) * Cylinder(r, length + 2)
