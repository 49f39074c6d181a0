"""The tooth form and the two-ring gear that every part shares."""

from math import acos, cos, pi, radians, sin, tan

from build123d import Edge, Face, Solid, Vector, Wire

MODULE = 1.0
PRESSURE = radians(21.5)
ADDENDUM, DEDENDUM = 0.76, 1.08
BACKLASH = 0.37  # per mesh, as modelled
RING, STEP = 3.52, 4.14  # height of the big ring; distance between levels
BORE_PLAY = 0.2


def _ring(n):
    """Involute outline with a tooth centred on +X."""
    rp = MODULE * n / 2
    rb, ra, rf = rp * cos(PRESSURE), rp + ADDENDUM, rp - DEDENDUM
    at_base = (pi * MODULE - BACKLASH) / 4 / rp + tan(PRESSURE) - PRESSURE

    def half(r):
        a = acos(min(1.0, rb / r))
        return at_base - tan(a) + a

    def pt(r, a):
        return Vector(r * cos(a), r * sin(a), 0)

    radial = rb > rf + 0.3  # a shorter radial piece would be a sliver
    r0 = rb if radial else rf
    radii = [r0 + (ra - r0) * (i / 6) ** (1.5 if radial else 1) for i in range(7)]
    edges = []
    for i in range(n):
        c, nxt = 2 * pi * i / n, 2 * pi * (i + 1) / n
        if radial:
            edges.append(Edge.make_line(pt(rf, c - at_base), pt(rb, c - at_base)))
        edges.append(Edge.make_spline([pt(r, c - half(r)) for r in radii]))
        edges.append(
            Edge.make_three_point_arc(pt(ra, c - half(ra)), pt(ra, c), pt(ra, c + half(ra)))
        )
        edges.append(Edge.make_spline([pt(r, c + half(r)) for r in reversed(radii)]))
        if radial:
            edges.append(Edge.make_line(pt(rb, c + at_base), pt(rf, c + at_base)))
        edges.append(
            Edge.make_three_point_arc(
                pt(rf, c + half(rf)), pt(rf, (c + nxt) / 2), pt(rf, nxt - half(rf))
            )
        )
    return Face(Wire(edges))


def gear(big, small, shaft):
    """Big ring on the bed, small ring standing on it."""
    low = Solid.extrude(_ring(big), Vector(0, 0, RING))
    high = Solid.extrude(_ring(small).translate((0, 0, RING)), Vector(0, 0, STEP))
    bore = Solid.make_cylinder((shaft + BORE_PLAY) / 2, RING + STEP + 2).translate((0, 0, -1))
    return low.fuse(high).cut(bore).solid()
