"""The tooth form and the stepped gear body that every gear shares."""

from math import acos, cos, pi, radians, sin, tan

from build123d import Edge, Face, Solid, Vector, Wire

# Module 1 stub involutes.
PRESSURE = radians(25)
ADDENDUM, DEDENDUM = 0.76, 1.05
THINNING = 0.16  # per tooth, so a mesh has about 0.35 of backlash as modelled
RING, GAP, FLOOR = 3.55, 0.62, 0.62  # four layers of rings, GAP apart
LAYER = RING + GAP
BORE_PLAY = 0.2


def shifts(small, big):
    """Profile shifts that keep a wheel's mate clear of a pinion of nearly its size."""
    return {2: (-0.2, 0.9), 3: (-0.05, 0.55), 4: (0.0, 0.12)}.get(big - small, (0.0, 0.0))


def half_angle(teeth, shift, r):
    """Half the angle that a tooth spans at radius r; radial below the base circle."""
    a = acos(min(1.0, teeth / 2 * cos(PRESSURE) / r))
    thick = pi / 2 + 2 * shift * tan(PRESSURE) - THINNING
    return thick / teeth + tan(PRESSURE) - PRESSURE - (tan(a) - a)


def ring(teeth, shift, z, height):
    """A ring of teeth with one tooth centred on +X."""
    root, tip = teeth / 2 + shift - DEDENDUM, teeth / 2 + shift + ADDENDUM
    n = 5 if teeth < 20 else 3  # one or two arcs follow the involute closely
    radii = [root + (tip - root) * i / (n - 1) for i in range(n)]
    flank = [(r, half_angle(teeth, shift, r)) for r in radii]

    def at(r, a):
        return Vector(r * cos(a), r * sin(a), z)

    edges, step = [], 2 * pi / teeth
    for i in range(teeth):
        c = i * step
        up = [at(r, c - h) for r, h in flank]
        down = [at(r, c + h) for r, h in reversed(flank)]
        land = [at(root, c + step / 2), at(root, c + step - flank[0][1])]
        path = up + [at(tip, c)] + down + land
        edges += [Edge.make_three_point_arc(*path[j : j + 3]) for j in range(0, len(path) - 1, 2)]
    return Solid.extrude(Face(Wire(edges)), (0, 0, height))


def gear(small, big, layers, shaft):
    """The wheel on the bed, and on it a pinion that reaches through `layers` layers."""
    xs, xb = shifts(small, big)
    body = ring(big, xb, 0, RING) + ring(small, xs, RING, layers * LAYER)
    bore = Solid.make_cylinder((shaft + BORE_PLAY) / 2, 30).translate((0, 0, -1))
    return (body - bore).solid()
