from math import cos, radians, sin

from nurb import *
from outlines import teardrop


@part
def pole_rest(pole_diameter=20.0, length=21.0):
    """A goblet section: round-tipped cradle, spline waist, pierced stem.

    pole_diameter: how wide the pole is
    length: how far the rest runs along the pole
    """
    axis, shell, foot = measured("axis_height"), 2.2, 10.0
    r = pole_diameter / 2 + 0.22

    def at(radius, degrees):
        return Vector(radius * sin(radians(degrees)), axis - radius * cos(radians(degrees)))

    a, b = 68, 52
    tip = at(r + shell / 2, a) + Vector(cos(radians(a)), sin(radians(a))) * (shell / 2)
    with BuildSketch() as section:
        with BuildLine():
            Polyline((0, axis - r), (0, 0), (foot, 0), (foot, 1.8))
            Spline(
                (foot, 1.8),
                at(r + shell, b),
                tangents=[(-1, 0.25), (cos(radians(b)), sin(radians(b)))],
                tangent_scalars=[1.3, 1.3],
            )
            ThreePointArc(at(r + shell, b), at(r + shell, (a + b) / 2), at(r + shell, a))
            ThreePointArc(at(r + shell, a), tip, at(r, a))
            ThreePointArc(at(r, a), at(r, a / 2), at(r, 0))
        make_face()
        mirror(about=Plane.YZ)
    profile = section.sketch
    for x in (-3.6, 3.6):
        profile -= Pos(x, 3.3) * teardrop(1.5)
    return Pos(48.0, 30.0, 0) * extrude(Plane.XZ * profile, length / 2, both=True)
