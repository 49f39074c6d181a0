from math import sqrt

from nurb import *


def block(x, y, z, dx, dy, dz):
    return Pos(x, y, z + dz / 2) * Box(dx, dy, dz)


def gusset(x, face_y, z, thick, rise, reach):
    """A brace on a face that looks towards +Y."""
    triangle = Polygon((0, 0), (reach, 0), (0, rise), align=None)
    return Pos(x - thick / 2, face_y, z) * extrude(Plane.YZ * triangle, thick)


@part
def composite(length: float = 81.0, width: float = 53.5, thickness: float = 5.2):
    mid = length / 2
    body = Box(length, width, thickness, align=Align.MIN)
    body += block(mid, 2, thickness, length, 4, 16)
    body += block(mid, width - 15.5, thickness, 30.5, 23, 5.5)

    wall_end = length - 14.5
    wall_2 = block(wall_end - 43 / 2, 10, thickness, 43, 3.5, 15.5)
    r = 1.8
    k = r / sqrt(2)
    drop = Circle(r) + Polygon((0, 0), (k, k), (0, 2 * k), (-k, k), align=None)
    wall_2 -= Pos(mid, 13, thickness + 9.5) * extrude(Plane.XZ * drop, 6)
    body += wall_2

    body += gusset(mid - 32, 4, thickness, 3, 6, 6)
    body += gusset(wall_end - 14.5, 10 + 3.5 / 2, thickness, 4, 10.5, 8.5)
    return body
