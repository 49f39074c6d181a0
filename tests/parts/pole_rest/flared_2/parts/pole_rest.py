from math import cos, radians, sin

from nurb import *

AXIS_HEIGHT = 17.0


@part
def pole_rest(pole_diameter=18.4, length=17.5, draft=False):
    """A solid anvil block: a narrow plinth that flares out under the cradle.

    pole_diameter: how thick the pole is
    length: how far the rest runs along the pole
    """
    if not 14 <= pole_diameter <= 22:
        reject("pole_diameter must be 14 to 22 at this axis height", param="pole_diameter")
    r = pole_diameter / 2 + 0.21
    a = radians(65)
    top = AXIS_HEIGHT - r * cos(a)
    half, base = r * sin(a) + 2.8, 6.5
    shoulder = top - 3.5
    waist = shoulder - (half - base)
    side = [(base, 0), (base, waist), (half, shoulder), (half, top - 1), (half - 1, top)]
    profile = Polygon(*side, *[(-x, z) for x, z in reversed(side)], align=None)
    profile -= Pos(0, AXIS_HEIGHT) * Circle(r)
    body = extrude(Plane.XZ * profile, length / 2, both=True)
    if draft:
        return body
    ends = (
        body.edges()
        .filter_by(GeomType.LINE)
        .filter_by(lambda e: e.bounding_box().size.Y < 0.01 and e.bounding_box().max.Z > 0.01)
    )
    return polish(body, ends, 1.0)
