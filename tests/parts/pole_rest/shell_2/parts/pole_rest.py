from math import cos, radians, sin

from nurb import *

AXIS_HEIGHT = 18.0


@part
def pole_rest(pole_diameter=20.0, length=20.0, draft=False):
    """A thin shell on two footed legs, with an open arch between them.

    pole_diameter: how thick the pole is
    length: how far the rest runs along the pole
    """
    if not 14 <= pole_diameter <= 23:
        reject("pole_diameter must be 14 to 23 at this axis height", param="pole_diameter")
    wall, foot = 2.4, 2.4
    r = pole_diameter / 2 + 0.25
    big = r + wall
    a = radians(72)
    leg = 0.73 * big  # outside this the shell overhangs by less than 45 degrees
    inner = leg - 2.2
    ceiling = AXIS_HEIGHT - big
    toe = inner + 5.8
    rim = AXIS_HEIGHT - r * cos(a)
    stand_half = Polygon(
        (0, ceiling),
        (inner - 2.5, ceiling),
        (inner, ceiling - 2.5),
        (inner, 0),
        (toe, 0),
        (toe, foot),
        (leg, foot),
        (leg, rim),
        (0, rim),
        align=None,
    )
    centre = Pos(0, AXIS_HEIGHT)
    shell = (centre * Circle(big)) & Pos(0, rim - 20) * Rectangle(60, 40)
    profile = shell + stand_half + mirror(stand_half, Plane.YZ) - centre * Circle(r)
    body = extrude(Plane.XZ * profile, length / 2, both=True)
    if draft:
        return body

    def outer_corner(e):
        m = e.center()
        at_rim = abs(m.Z - rim) < 0.01 and abs(m.X) > r * sin(a) + 1
        return at_rim or (abs(m.Z - foot) < 0.01 and abs(m.X) > toe - 0.01)

    body = polish(body, body.edges().filter_by(Axis.Y).filter_by(outer_corner), 1.2)

    def end_edge(e):
        b, m = e.bounding_box(), e.center()
        on_cradle = abs((m.X**2 + (m.Z - AXIS_HEIGHT) ** 2) ** 0.5 - r) < 0.01
        return b.size.Y < 0.01 and b.max.Z > 0.01 and abs(m.X) > leg - 0.01 and not on_cradle

    return polish(body, body.edges().filter_by(end_edge), 1.0)
