from nurb import *
from outlines import teardrop


@part
def pole_rest(pole_diameter=20.0):
    """A lofted, flaring tub with a saddle in its top and an arcade across its foot.

    pole_diameter: how wide the pole is
    """
    axis = measured("axis_height")
    r = pole_diameter / 2 + 0.22
    top, length = axis - 0.3 * r, 24.0
    width = 2 * r + 6.0
    with BuildPart() as tub:
        with BuildSketch():
            RectangleRounded(width - 7.0, length, 5.0)
        with BuildSketch(Plane.XY.offset(top - 4.0)):
            RectangleRounded(width, length, 1.5)
        with BuildSketch(Plane.XY.offset(top)):
            RectangleRounded(width, length, 1.5)
        loft(ruled=True)
        with Locations((0, 0, axis)):
            Cylinder(r, 2 * length, rotation=(90, 0, 0), mode=Mode.SUBTRACT)
    body = tub.part
    for y in (-5.0, 0.0, 5.0):
        body -= extrude(Plane.YZ * Pos(y, 3.1) * teardrop(1.5), width, both=True)
    return Pos(-33.0, -64.0, 0) * body
