from math import cos, radians, sin

from nurb import *


@part
def pole_rest(pole_diameter=21.9):
    """pole_diameter: width of the pole"""
    axis, length, span, t = 16.1, 21.0, 14.06, 1.0
    ri = pole_diameter / 2 + 0.1
    ro = ri + 1.12
    a = radians(51)
    fan = Polygon(
        (0, axis), (-40 * sin(a), axis - 40 * cos(a)), (40 * sin(a), axis - 40 * cos(a)), align=None
    )
    hole = Pos(0, axis) * Circle(ri)
    # A flat belly that bridges between two end ribs, and 45 degree flanks.
    belly = Pos(0, axis) * RegularPolygon(ro, 8, major_radius=False, rotation=22.5)
    shell = (belly - hole) & fan
    x = ro * (2**0.5 - 1)
    rib = Pos(0, (axis - ro) / 2) * Rectangle(2 * x, axis - ro)
    body = extrude(Plane.XZ * shell, span / 2, both=True)
    for s in (-1, 1):
        body += Pos(0, s * (span - t) / 2, 0) * extrude(Plane.XZ * rib, t / 2, both=True)
    # The base: full width under the ribs, then a tongue each end to make up length and area.
    tongue = (187.3 - 2 * x * span) / (length - span)
    return body + Pos(0, 0, t / 2) * (Box(2 * x, span, t) + Box(tongue, length, t))
