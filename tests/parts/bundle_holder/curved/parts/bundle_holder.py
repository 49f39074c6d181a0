from nurb import *
from outlines import teardrop


@part
def bundle_holder(bundle_diameter=8.0):
    """A swan-neck hook hanging under a round-headed screw plate.

    bundle_diameter: how wide the bundle of cables is
    """
    plate, wall, length = 2.6, 2.0, 12.0
    r = bundle_diameter / 2 + 0.3
    cx, cz = plate + r, wall + r
    inner, tip = cx + r, cz + 0.7 * r
    screw_z = max(tip + wall / 2, cz + r) + measured("screw_head_width") / 2 + 0.6
    with BuildPart() as hook:
        with BuildSketch(Plane.XZ):
            with BuildLine():
                Polyline((plate, cz), (0, cz), (0, 0), (cx + 0.7 * r, 0))
                Spline((cx + 0.7 * r, 0), (inner + wall, cz), tangents=[(1, 1.3), (0, 1)])
                Line((inner + wall, cz), (inner + wall, tip))
                ThreePointArc((inner + wall, tip), (inner + wall / 2, tip + wall / 2), (inner, tip))
                Line((inner, tip), (inner, cz))
                ThreePointArc((inner, cz), (cx, wall), (plate, cz))
            make_face()
        extrude(amount=length / 2, both=True)
        with BuildSketch(Plane.YZ):
            with Locations((0, screw_z / 2)):
                Rectangle(length, screw_z)
            with Locations((0, screw_z)):
                Circle(length / 2)
        extrude(amount=plate)
    bore = extrude(Plane.YZ * Pos(0, screw_z) * teardrop(measured("screw_bore") / 2), 4, both=True)
    return Pos(18.0, -41.0, 0) * (hook.part - bore)
