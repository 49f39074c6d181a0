import itertools
from math import acos, atan2, cos, hypot, pi, radians, sin, sqrt, tan

import numpy as np
from build123d import Axis, Edge, Face, Solid, Vector, Wire
from nurb import *

MATE_TEETH = 31
PRESSURE = radians(21.75)
HEIGHT = 14.1
BACKLASH = 0.178
CLEARANCE = 0.35
CONTACT_RATIO = 1.283
FIT = 0.25  # gap round the shaft and key
GRIP = 1.9  # the hub is solid this far from the shaft and key
RIM = 1.02  # wall between the hollow and the bottom of a tooth gap
ROOF = 1.01  # rise over run of the hollow's roof, just steeper than 45 degrees

# The body's section, sized by finite elements (study/), at each of SPREADS:
# four floor heights from hub to rim, the roof ridge's radius and height, the radius
# of the flat top, and four heights of the top from there out to the tips.
SPREADS = (-0.3, 0.15, 1.05)
SECTIONS = {
    11: (
        (4.78, 4.83, 5.34, 5.34, 7.8, 8.58, 6.3, 9.8, 9.41, 8.5, 7.03),
        (3.93, 3.87, 4.62, 4.79, 7.8, 9.06, 6.3, 10.33, 9.48, 8.33, 7.03),
        (3.4, 3.4, 4.15, 4.5, 7.8, 9.85, 6.3, 10.85, 9.55, 8.25, 7.03),
    ),
    12: (
        (4.1, 4.19, 5.01, 5.02, 7.8, 9.68, 6.3, 10.53, 9.63, 8.6, 7.06),
        (3.56, 3.47, 4.19, 4.7, 7.8, 10.09, 6.3, 10.95, 9.57, 8.38, 7.03),
        (3.5, 3.25, 4.0, 4.5, 7.8, 10.57, 6.3, 11.3, 9.55, 8.35, 7.08),
    ),
    13: (
        (3.67, 3.49, 4.29, 4.75, 7.8, 10.22, 6.3, 10.92, 9.58, 8.62, 7.09),
        (3.61, 3.22, 4.07, 4.6, 7.9, 10.57, 6.3, 11.27, 9.46, 8.42, 7.03),
        (3.65, 3.0, 3.8, 4.35, 8.17, 11.04, 6.39, 11.7, 9.5, 8.45, 7.11),
    ),
    14: (
        (3.64, 2.99, 3.93, 4.6, 8.16, 10.89, 6.34, 11.55, 9.51, 8.56, 7.06),
        (3.64, 2.9, 3.75, 4.42, 8.29, 11.19, 6.7, 11.65, 9.5, 8.47, 7.03),
        (3.65, 2.7, 3.6, 4.4, 9.58, 10.94, 6.7, 12.0, 9.55, 8.45, 7.13),
    ),
    15: (
        (3.59, 2.6, 3.55, 4.6, 9.47, 10.98, 6.7, 12.05, 9.57, 8.48, 7.03),
        (3.68, 2.6, 3.5, 4.54, 9.82, 11.05, 6.7, 12.2, 9.55, 8.49, 7.03),
        (3.85, 2.5, 3.45, 4.3, 10.24, 11.22, 6.7, 12.45, 9.6, 8.55, 7.13),
    ),
}


def _inv(a):
    return tan(a) - a


def _polar(r, a):
    return Vector(r * cos(a), r * sin(a), 0)


def _flank(n, c, m):
    """Root radius, then the fillet and the involute as (radius, angle from mid-tooth)."""
    pitch = m * n / 2
    base = pitch * cos(PRESSURE)
    mate_tip = m * (MATE_TEETH / 2 + 1)
    mate_base = m * MATE_TEETH / 2 * cos(PRESSURE)
    working = acos((base + mate_base) / c)
    play = BACKLASH / 2 / pitch
    at_base = (pi / 2 + (n + MATE_TEETH) * (_inv(working) - _inv(PRESSURE))) / n
    at_base += _inv(PRESSURE) - play
    mate_land = pi / 2 / MATE_TEETH + _inv(PRESSURE) - _inv(acos(mate_base / mate_tip))

    def involute(s):  # s runs along the line of action from the base circle
        return hypot(base, s), at_base - s / base + atan2(s, base)

    def trochoid(r):  # the path of the mate's tip corner
        b = acos((c * c + mate_tip**2 - r * r) / (2 * c * mate_tip))
        g = atan2(mate_tip * sin(b), c - mate_tip * cos(b))
        return r, pi / n - play - g + (b - mate_land) * MATE_TEETH / n

    start = c * sin(working) - sqrt(mate_tip**2 - mate_base**2)
    end = max(start, 0.08) + CONTACT_RATIO * pi * m * cos(PRESSURE)
    # Hand over from fillet to involute where they meet, above any undercut.
    join = max(start, 0.3)
    while start < 0 and trochoid(hypot(base, join))[1] < involute(join)[1]:
        join += 0.01
    low, high = c - mate_tip + 0.04, hypot(base, join)
    depth = np.linspace(sqrt(0.04), sqrt(high - low + 0.04), 7 if high - low > 1 else 5) ** 2
    fillet = [trochoid(c - mate_tip + d) for d in depth[:-1]] + [involute(join)]
    face = [involute(s) for s in np.linspace(join, end, 7)]
    return c - mate_tip - CLEARANCE, fillet, face


def _outline(n, root, fillet, face):
    edges = []
    for i in range(n):
        a = 2 * pi * i / n
        for side in (-1, 1):
            for curve in (fillet, face):
                # Arcs follow the curves closely and check far faster than splines.
                points = [_polar(r, a + side * t) for r, t in curve]
                for k in range(0, len(points) - 2, 2):
                    edges.append(Edge.make_three_point_arc(*points[k : k + 3]))
        r, t = face[-1]
        edges.append(Edge.make_three_point_arc(_polar(r, a - t), _polar(r, a), _polar(r, a + t)))
        r, t = fillet[0]
        edges.append(
            Edge.make_three_point_arc(
                _polar(r, a + t), _polar(root, a + pi / n), _polar(r, a + 2 * pi / n - t)
            )
        )
    return Face(Wire(edges))


def _turned(points):
    """Revolve (radius, height) points, with the seam on -X, away from the key."""
    section = Face(Wire.make_polygon([(-r, 0, z) for r, z in points]))
    return Solid.revolve(section, 360, Axis.Z)


def _key_boss(top, half):
    """The hub's wall round the key, as one smooth face."""
    g = GRIP + 0.01
    side = [(x, half + g) for x in np.linspace(top - 1.5, top, 5)[:-1]]
    side += [(top + g * sin(a), half + g * cos(a)) for a in np.linspace(0, pi / 2, 9)]
    side += [(top + g, y) for y in np.linspace(half, 0, 5)[1:]]
    points = [Vector(x, y) for x, y in side] + [Vector(x, -y) for x, y in side[-2::-1]]
    wire = Wire([Edge.make_spline(points), Edge.make_line(points[-1], points[0])])
    return Solid.extrude(Face(wire), (0, 0, HEIGHT))


@part
def spur_gear(teeth=13, centre_distance=57.35):
    """A profile-shifted involute gear on a hollow, conical body.

    teeth: how many teeth this gear has
    centre_distance: how far apart the two shafts are
    """
    m = measured("mate_diameter") / (MATE_TEETH + 2)
    shaft = measured("shaft_diameter") / 2
    key_half = measured("key_width") / 2
    key_top = shaft + measured("key_height")

    root, fillet, face = _flank(teeth, centre_distance, m)
    tip, hub, rim = face[-1][0], shaft + GRIP, root - RIM
    spread = centre_distance - m * (teeth + MATE_TEETH) / 2
    f0, f1, f2, f3, ridge, ridge_z, flat, t1, t2, t3, t4 = (
        float(np.interp(spread, SPREADS, column))
        for column in zip(*SECTIONS[min(max(teeth, 11), 15)], strict=False)
    )

    knee = (root + tip) / 2 - 0.3
    beyond = t4 + (t4 - t3) / (tip - knee) * 0.5
    blank = _turned(
        [
            (0, 0),
            (tip + 0.5, 0),
            (tip + 0.5, beyond),
            (knee, t3),
            (root - 1, t2),
            ((flat + root - 1) / 2, t1),
            (flat, HEIGHT),
            (0, HEIGHT),
        ]
    )
    hollow = _turned(
        [
            (hub, f0),
            (hub + 0.55 * (rim - hub), f1),
            (hub + 0.8 * (rim - hub), f2),
            (rim, f3),
            (rim, ridge_z - ROOF * (rim - ridge)),
            (ridge, ridge_z),
            (hub, ridge_z - ROOF * (ridge - hub)),
        ]
    )
    # A tooth is centred on -X, so the seams never graze a flank.
    prism = Solid.extrude(_outline(teeth, root, fillet, face), (0, 0, HEIGHT + 1))
    body = (prism.rotate(Axis.Z, 180) & blank) - hollow + _key_boss(key_top, key_half)

    r, y, x = shaft + FIT, key_half + FIT, key_top + FIT
    x0 = sqrt(r * r - y * y)
    corners = [(x0, -y, -1), (x, -y, -1), (x, y, -1), (x0, y, -1)]
    bore = [Edge.make_line(a, b) for a, b in itertools.pairwise(corners)]
    bore.append(Edge.make_three_point_arc(corners[-1], (-r, 0, -1), corners[0]))
    return body - Solid.extrude(Face(Wire(bore)), (0, 0, HEIGHT + 2))
