"""The tooth form and body that every gear shares. Module 1, 20 degree pressure angle."""

from math import acos, cos, pi, radians, sin, tan

ADDENDUM = 0.75
DEDENDUM = 1.0
THICKNESS = 1.41  # on the pitch circle, which leaves 0.32 of backlash
FACE = 3.5  # height that two meshing rings share
GAP = 0.6  # between one level of rings and the next
BORE_PLAY = 0.2


def flank(teeth):
    """Root, pitch and tip points of a flank as (radius, angle); an arc joins them."""
    pitch, pressure = teeth / 2, radians(20)
    base = pitch * cos(pressure)

    def half_angle(r):
        a = acos(min(1.0, base / r))
        return THICKNESS / teeth + tan(pressure) - pressure - (tan(a) - a)

    return [(r, half_angle(r)) for r in (pitch - DEDENDUM, pitch, pitch + ADDENDUM)]


def ring(teeth, bore):
    """A ring's outline, with a tooth centred on +X."""
    from build123d import Edge, Face, Wire

    root, mid, tip = flank(teeth)
    step = 2 * pi / teeth
    edges = []
    for i in range(teeth):

        def at(point, side, turn=0.0):
            a = i * step + side * point[1] + turn
            return (point[0] * cos(a), point[0] * sin(a), 0)

        edges += [
            Edge.make_three_point_arc(at(root, -1), at(mid, -1), at(tip, -1)),
            Edge.make_three_point_arc(at(tip, -1), at(tip, 0), at(tip, 1)),
            Edge.make_three_point_arc(at(tip, 1), at(mid, 1), at(root, 1)),
            Edge.make_three_point_arc(at(root, 1), at(root, 0, step / 2), at(root, -1, step)),
        ]
    return Face(Wire(edges), [Wire.make_circle(bore / 2)])


def compound_gear(large, small, shaft):
    """The large ring on the bed, and the small ring standing on it."""
    from build123d import Pos, Solid

    bore = float(shaft) + BORE_PLAY
    lower = Solid.extrude(ring(large, bore), (0, 0, FACE))
    upper = Pos(0, 0, FACE) * Solid.extrude(ring(small, bore), (0, 0, GAP + FACE))
    return (lower + upper).solid()
