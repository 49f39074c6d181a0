"""Small solids, placed by their centre in plan and a Z range."""

from math import sqrt

from nurb import *


def prism(sketch, x, y, z0, z1):
    return Pos(x, y, z0) * extrude(sketch, z1 - z0, dir=(0, 0, 1))


def block(x, y, dx, dy, z0, z1, r=0):
    return prism(RectangleRounded(dx, dy, r) if r else Rectangle(dx, dy), x, y, z0, z1)


def cyl(x, y, d, z0, z1):
    return prism(Circle(d / 2), x, y, z0, z1)


def stadium(x, y, long, wide, along, z0, z1):
    return prism(SlotOverall(long, wide, rotation=0 if along == "x" else 90), x, y, z0, z1)


def poly(*pts):
    return Face(Wire.make_polygon(pts))


def run(profile, x, y, z, along, long):
    # An upright profile, extruded evenly either side of (x, y).
    plane = Plane.YZ if along == "x" else Plane.XZ
    return Pos(x, y, z) * extrude(plane * profile, long / 2, both=True).clean()


def trapezoid(w0, w1, h):
    return poly((-w0 / 2, 0), (w0 / 2, 0), (w1 / 2, h), (-w1 / 2, h))


def teardrop(d):
    k = d / 2 / sqrt(2)
    return Circle(d / 2) + poly((0, 0), (k, k), (0, 2 * k), (-k, k))


def notch(w, depth, round_bottom):
    # Origin at the top of the wall.
    if not round_bottom:
        return Rectangle(w, 2 * depth)
    return SlotOverall(2 * depth, w, rotation=90)


def gusset(x, y, z, thick, rise, reach):
    # reach is signed, along Y.
    return run(poly((0, 0), (reach, 0), (0, rise)), x, y, z, "x", thick)


def ear(x, wide, out, t):
    # On the -Y side, which is y = 0.
    straight = out - wide / 2
    return block(x, -straight / 2, wide, straight, 0, t) + cyl(x, -straight, wide, 0, t)


def nut_trap(x, y, top, flats, depth, hole, facing):
    hexagon = RegularPolygon(flats / sqrt(3), 6, rotation=30 if facing == "x" else 0)
    return prism(hexagon, x, y, top - depth, top) + cyl(x, y, hole, 0, top)


def screw_seat(x, y, top, hole, head, depth):
    return cyl(x, y, head, top - depth, top) + cyl(x, y, hole, 0, top)
