from math import sqrt

from nurb import *


@part
def composite(length: float = 65.0, width: float = 50.0, thickness: float = 6.2):
    plate = Box(length, width, thickness, align=Align.MIN)
    plate = fillet(plate.edges().filter_by(Axis.Z), 4.0)
    plate -= Pos(7.5, width - 21.5, thickness / 2) * Box(5.8, 18, thickness + 2)

    x0, x1 = 13.0, length - 12.5
    wall = Pos(x0, 0, thickness) * Box(x1 - x0, 4, 22, align=Align.MIN)

    # A square of side r, stood on its corner, makes the two 45 degree tangents
    r = 3.7
    profile = Circle(r) + Pos(0, r / sqrt(2)) * Rot(0, 0, 45) * Rectangle(r, r)
    wall -= Pos((x0 + x1) / 2, 5, thickness + 13) * extrude(Plane.XZ * profile, 6)

    return plate + wall
