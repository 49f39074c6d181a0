from math import sqrt

from nurb import *


def screw_bore(diameter, height, depth):
    """A teardrop along X, so the crown prints without sagging."""
    r = diameter / 2
    k = r / sqrt(2)
    roof = Polygon((0, 0), (k, k), (0, 2 * k), (-k, k), align=None)
    return Pos(0, 0, height) * extrude(Plane.YZ * (Circle(r) + roof), depth + 1, both=True)


@part
def bundle_holder(bundle_diameter=10.7, length=10.0, draft=False):
    """Round C-clip: the cables squeeze in through a narrow mouth on top.

    bundle_diameter: how thick the cable bundle is
    length: how far the clip runs along the cables
    """
    if bundle_diameter < 6:
        reject("bundle_diameter must be at least 6", param="bundle_diameter")
    back, wall, k = 3.0, 2.0, sqrt(0.5)
    r = bundle_diameter / 2 + 0.25
    big = r + wall
    cx, cz = back + r, big
    mouth = 0.8 * bundle_diameter
    curl = r + k * r - mouth  # a straight 45 degree run narrows the mouth
    tip_in = (back + mouth, cz + k * r + curl)
    tip_out = (tip_in[0] + k * wall, tip_in[1] + k * wall)
    screw = tip_out[1] + 0.3 * bundle_diameter + 3.7
    low, high = (cx + k * big, cz - k * big), (cx + k * big, cz + k * big)
    curl_start = (cx + k * r, cz + k * r)
    outline = (
        Polyline((back, cz), (back, screw), (0, screw), (0, 0), (low[0], 0), low)
        + ThreePointArc(low, (cx + big, cz), high)
        + Polyline(high, tip_out, tip_in, curl_start)
        + ThreePointArc(curl_start, (cx, wall), (back, cz))
    )
    body = extrude(Plane.XZ * make_face(outline), length / 2, both=True)
    body += Pos(0, 0, screw) * extrude(Plane.YZ * Circle(length / 2), back)
    if not draft:

        def exposed(e):
            b, m = e.bounding_box(), e.center()
            outside = (m.X - cx) ** 2 + (m.Z - cz) ** 2 > (big - 0.1) ** 2
            arm = outside and b.size.Y < 0.01 and back + 1 < b.min.X and b.max.Z > 1
            plate = abs(b.min.X - back) < 0.01 and b.size.X < 0.01 and cz + 1 < b.max.Z
            return arm or plate

        body = polish(body, body.edges().filter_by(exposed), 0.8)
    return body - screw_bore(3.4, screw, back)
