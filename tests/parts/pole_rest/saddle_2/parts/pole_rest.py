from math import cos, radians, sqrt

from nurb import *

AXIS_HEIGHT = 17.0


@part
def pole_rest(pole_diameter=20.5, length=16.0, draft=False):
    """A saddle on a narrow keel, steadied by three cross ribs.

    pole_diameter: how thick the pole is
    length: how far the rest runs along the pole
    """
    if not 18.5 <= pole_diameter <= 23:
        reject("pole_diameter must be 18.5 to 23 at this axis height", param="pole_diameter")
    wall, rib = 2.4, 2.0
    r = pole_diameter / 2 + 0.28
    big = r + wall
    k = big / sqrt(2)
    rim = AXIS_HEIGHT - r * cos(radians(78))
    apex = AXIS_HEIGHT - 2 * k  # where the two 45 degree flanks would meet
    keel = max(3.0, 2.0 - apex)
    under = Polygon(
        (-keel, 0),
        (keel, 0),
        (keel, apex + keel),
        (k, AXIS_HEIGHT - k),
        (-k, AXIS_HEIGHT - k),
        (-keel, apex + keel),
        align=None,
    )
    centre = Pos(0, AXIS_HEIGHT)
    shell = (centre * Circle(big)) & Pos(0, rim - 20) * Rectangle(60, 40)
    cradle = centre * Circle(r)
    body = extrude(Plane.XZ * (shell + under - cradle), length / 2, both=True)
    if not draft:
        top = body.edges().filter_by(Axis.Y).group_by(Axis.Z)[-1]
        body = polish(body, [e for e in top if abs(e.center().X) > r + 1], 1.2)

        def end_edge(e):
            b, m = e.bounding_box(), e.center()
            off_cradle = sqrt(m.X**2 + (m.Z - AXIS_HEIGHT) ** 2) > r + 0.1
            return b.size.Y < 0.01 and b.max.Z > 0.01 and off_cradle

        body = polish(body, body.edges().filter_by(end_edge), 1.0)
    toe, rise = k + 3.0, AXIS_HEIGHT - k - 0.5
    web = (
        Polygon(
            (-toe, 0),
            (toe, 0),
            (toe, 2),
            (toe - rise + 2, rise),
            (rise - 2 - toe, rise),
            (-toe, 2),
            align=None,
        )
        - cradle
    )
    for y in (2.8 - length / 2, 0, length / 2 - 2.8):
        body += Pos(0, y, 0) * extrude(Plane.XZ * web, rib / 2, both=True)
    return body
