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
    section = (Pos(0, axis) * Circle(ro) - hole) & fan
    # Two lengthwise legs meet the shell where its underside reaches 45 degrees.
    x = ro * sin(radians(46))
    top = axis - ro * cos(radians(46))
    for s in (-1, 1):
        section += Pos(s * (x - t / 2), top / 2) * Rectangle(t, top) - hole
    body = extrude(Plane.XZ * section, span / 2, both=True)
    for s in (-1, 1):
        body += Pos(s * (x - t / 2), 0, t / 2) * Box(4.46, length, t)
    return body
