"""The tooth form and the heights that all the gears share."""

from math import acos, cos, pi, radians, sin, tan

from build123d import Cylinder, Edge, Face, Pos, Solid, Vector, Wire

MODULE = 1.0
PRESSURE_ANGLE = radians(20)
ADDENDUM = 0.75
DEDENDUM = 1.0
BACKLASH = 0.36  # of a mesh as modelled; printing fat or thin moves it by 0.21
BORE_EXTRA = 0.2  # printing fat or thin moves it by 0.1

FACE = 3.51  # height of a level
LEVEL_PITCH = 4.12  # leaves 0.61 between levels
FIRST_LEVEL = 3.15  # above the floor


def _ring(teeth, z, height):
    """An involute ring with a tooth centred on +X."""
    pitch = MODULE * teeth / 2
    base = pitch * cos(PRESSURE_ANGLE)
    root, tip = pitch - DEDENDUM, pitch + ADDENDUM
    at_base = (pi * MODULE - BACKLASH) / (4 * pitch) + tan(PRESSURE_ANGLE) - PRESSURE_ANGLE

    def half_angle(r):
        a = acos(min(1.0, base / r))
        return at_base - (tan(a) - a)

    def point(r, a):
        return Vector(r * cos(a), r * sin(a), z)

    radii = [root + (tip - root) * i / 8 for i in range(9)]
    step = 2 * pi / teeth
    edges = []
    for i in range(teeth):
        mid = i * step
        up = [point(r, mid - half_angle(r)) for r in radii]
        down = [point(r, mid + half_angle(r)) for r in reversed(radii)]
        next_root = point(root, mid + step - half_angle(root))
        edges += [
            Edge.make_spline(up),
            Edge.make_three_point_arc(up[-1], point(tip, mid), down[0]),
            Edge.make_spline(down),
            Edge.make_three_point_arc(down[-1], point(root, mid + step / 2), next_root),
        ]
    return Solid.extrude(Face(Wire(edges)), Vector(0, 0, height))


def compound_gear(big, small, shaft):
    """Two rings, the big one on the bed. The small one reaches through the next level."""
    height = FACE + LEVEL_PITCH
    body = _ring(big, 0, FACE) + _ring(small, FACE, LEVEL_PITCH)
    return body - Pos(0, 0, height / 2) * Cylinder((shaft + BORE_EXTRA) / 2, height + 2)
