from math import cos, radians, sin

from nurb import *
from stem import stem_socket


def flower(mean, swell, turn, z):
    points = []
    for a in range(0, 360, 12):
        r = mean + swell * cos(radians(5 * a))
        points.append((r * cos(radians(a + turn)), r * sin(radians(a + turn)), z))
    return Face(Wire([Spline(*points, periodic=True).edge()]))


@part
def valve_knob(shaft_diameter=8.0, shaft_across_flat=6.5, draft=False):
    """A twisted five-petal knob, with a lightening pocket in each petal.

    shaft_diameter: how wide the round of the stem is
    shaft_across_flat: from the stem's flat to the opposite side
    """
    depth = measured("stem_height") - 0.5
    height = depth + 2.0
    body = loft([flower(17.0, 1.9, -6, 0), flower(16.4, 1.7, 6, height)])
    if not draft:
        body = fillet(body.faces().sort_by(Axis.Z)[-1].edges(), 1.2)
    for place in PolarLocations(11.2, 5, start_angle=3):
        body -= place * loft([Pos(0, 0, 2.0) * Circle(3.0), Pos(0, 0, height + 0.5) * Circle(3.6)])
    body -= stem_socket(shaft_diameter, shaft_across_flat, height, depth)
    return Pos(70.0, 25.0, 0) * body
