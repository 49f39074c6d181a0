from math import acos, atan2, cos, hypot, pi, radians, sin, sqrt, tan

import numpy as np
from nurb import *
from scipy.optimize import brentq

MATE_TEETH = 39
PRESSURE = radians(21)
BACKLASH = 0.125  # on the standard pitch circle; thick teeth are stiff teeth
CONTACT_RATIO = 1.331  # sets the tip: short teeth are stiff teeth
CLEARANCE = 0.555
HEIGHT = 14.1
HUB_WALL = 2.5
FIT = 0.26

# The turned section, optimised by finite elements for each tooth count and spread:
# rim wall, 8 heights of the top, 5 of the hollow's floor, 5 of its roof, ridge radius.
SPREADS = (-0.15, 0.505, 1.15)
SECTIONS = {
    12: [
        [
            1.03,
            11.393,
            10.776,
            10.11,
            9.632,
            9.291,
            8.806,
            7.941,
            6.511,
            3.706,
            3.349,
            3.466,
            3.867,
            4.599,
            7.422,
            8.72,
            7.579,
            6.437,
            5.295,
            8.096,
        ],
        [
            1.03,
            12.195,
            11.432,
            10.561,
            9.86,
            9.329,
            8.677,
            7.775,
            6.5,
            3.266,
            2.93,
            2.994,
            3.435,
            4.263,
            7.714,
            9.183,
            7.88,
            6.576,
            5.272,
            8.267,
        ],
        [
            1.03,
            12.609,
            11.711,
            10.74,
            9.95,
            9.34,
            8.666,
            7.785,
            6.639,
            3.117,
            2.711,
            2.81,
            3.26,
            4.074,
            7.835,
            9.59,
            8.166,
            6.743,
            5.319,
            8.552,
        ],
    ],
    13: [
        [
            1.03,
            12.52,
            11.75,
            10.769,
            10.016,
            9.472,
            8.893,
            8.009,
            6.586,
            3.75,
            3.229,
            3.318,
            3.818,
            4.834,
            8.101,
            9.768,
            8.306,
            6.845,
            5.383,
            8.464,
        ],
        [
            1.03,
            13.121,
            12.198,
            11.053,
            10.12,
            9.427,
            8.759,
            7.876,
            6.569,
            3.717,
            3.182,
            3.123,
            3.637,
            4.621,
            8.256,
            10.15,
            8.545,
            6.94,
            5.335,
            8.69,
        ],
        [
            1.03,
            13.471,
            12.427,
            11.192,
            10.164,
            9.403,
            8.728,
            7.861,
            6.708,
            3.609,
            2.952,
            2.944,
            3.458,
            4.399,
            8.266,
            10.437,
            8.708,
            6.98,
            5.252,
            8.966,
        ],
    ],
    14: [
        [
            1.03,
            13.447,
            12.383,
            11.153,
            10.136,
            9.43,
            8.831,
            7.983,
            6.619,
            3.861,
            3.153,
            3.1,
            3.677,
            4.787,
            8.196,
            10.382,
            8.65,
            6.919,
            5.187,
            8.981,
        ],
        [
            1.048,
            13.717,
            12.539,
            11.251,
            10.173,
            9.43,
            8.783,
            7.942,
            6.704,
            4.073,
            3.213,
            3.149,
            3.718,
            4.643,
            8.021,
            10.541,
            8.708,
            6.876,
            5.043,
            9.315,
        ],
        [
            1.03,
            14.065,
            12.767,
            11.367,
            10.165,
            9.327,
            8.689,
            7.862,
            6.755,
            3.867,
            2.914,
            2.876,
            3.437,
            4.448,
            8.048,
            10.844,
            8.882,
            6.919,
            4.957,
            9.59,
        ],
    ],
    15: [
        [
            1.14,
            14.047,
            12.76,
            11.368,
            10.154,
            9.349,
            8.707,
            7.921,
            6.653,
            4.012,
            3.007,
            2.931,
            3.51,
            4.622,
            7.998,
            10.809,
            8.88,
            6.951,
            5.022,
            9.605,
        ],
        [
            1.188,
            14.1,
            12.909,
            11.443,
            10.186,
            9.35,
            8.684,
            7.88,
            6.706,
            4.159,
            2.989,
            2.9,
            3.46,
            4.505,
            7.834,
            10.972,
            8.95,
            6.927,
            4.905,
            9.932,
        ],
        [
            1.142,
            14.1,
            13.119,
            11.529,
            10.222,
            9.353,
            8.697,
            7.903,
            6.803,
            4.184,
            2.873,
            2.794,
            3.36,
            4.362,
            7.686,
            11.172,
            9.035,
            6.899,
            4.762,
            10.28,
        ],
    ],
    16: [
        [
            1.328,
            14.1,
            13.142,
            11.559,
            10.23,
            9.364,
            8.684,
            7.918,
            6.696,
            4.248,
            2.874,
            2.773,
            3.317,
            4.492,
            7.691,
            11.16,
            9.072,
            6.983,
            4.894,
            10.263,
        ],
        [
            1.442,
            14.1,
            13.23,
            11.608,
            10.277,
            9.41,
            8.678,
            7.9,
            6.758,
            4.43,
            2.855,
            2.758,
            3.273,
            4.376,
            7.373,
            11.233,
            9.093,
            6.954,
            4.815,
            10.652,
        ],
        [
            1.409,
            14.1,
            13.368,
            11.662,
            10.323,
            9.447,
            8.719,
            7.939,
            6.846,
            4.505,
            2.722,
            2.686,
            3.204,
            4.281,
            7.068,
            11.361,
            9.139,
            6.918,
            4.697,
            11.085,
        ],
    ],
}


class Tooth:
    """The thickest, shortest tooth the mate allows. Angles are from the gap's middle."""

    def __init__(self, teeth, centres, mate_diameter=108.65):
        def inv(x):
            return tan(x) - x

        module = mate_diameter / (MATE_TEETH + 2)
        ratio = MATE_TEETH / teeth
        pitch = module * teeth / 2
        base = pitch * cos(PRESSURE)
        mate_tip, mate_base = mate_diameter / 2, base * ratio
        working = acos((base + mate_base) / centres)
        mate_half = pi / 2 / MATE_TEETH + inv(PRESSURE)
        mate_corner = mate_half - inv(acos(mate_base / mate_tip))
        play = BACKLASH / 2 / pitch
        reach = centres - mate_tip
        self.spread = centres - pitch * (1 + ratio)

        def involute(r):
            roll = inv(acos(min(1, base / r)))
            return (mate_half - inv(working)) * ratio + roll - inv(working) + play

        def trochoid(r):  # the path of the mate's tip corner
            b = acos(min(1, (centres**2 + mate_tip**2 - r * r) / (2 * centres * mate_tip)))
            g = atan2(mate_tip * sin(b), centres - mate_tip * cos(b))
            return g + (mate_corner - b) * ratio + play + 0.002 / pitch

        start = centres * sin(working) - sqrt(mate_tip**2 - mate_base**2)
        if start >= 0:
            self.join = hypot(base, start)
        else:  # undercut: contact starts where the corner has taken under 0.018

            def cut(s):
                return (trochoid(hypot(base, s)) - involute(hypot(base, s))) * pitch

            self.join = hypot(
                base,
                brentq(lambda s: cut(s) - 0.002, 0, -start) if cut(0) > 0.002 > cut(-start) else 0,
            )
            start = brentq(lambda s: cut(s) - 0.018, 0, -start) if cut(0) > 0.018 else 0
        self.tip = hypot(base, start + CONTACT_RATIO * pi * module * cos(PRESSURE))
        self.root = reach - CLEARANCE

        # The gap's floor: the clearance circle, then its tangent up to the trochoid.
        def xy(r, g):
            return (r * cos(g), r * sin(g))

        def lean(r):
            x, y = xy(r, trochoid(r))
            return atan2(y, reach - x) - acos(CLEARANCE / hypot(y, reach - x))

        self.foot = min(np.linspace(reach + 0.02, reach + 0.6 * (self.join - reach), 200), key=lean)
        self.lean, self.reach = lean(self.foot), reach
        self.involute, self.trochoid, self.base = involute, trochoid, base

    def round_point(self, a):
        return (self.reach - CLEARANCE * cos(a), CLEARANCE * sin(a))

    def gap(self, r):
        """Half the gap's angle at radius r, from the foot of the flank outwards."""
        return self.involute(r) if r >= self.join - 1e-9 else self.trochoid(r)


def _section(teeth, spread):
    rows = np.array(SECTIONS[min(max(teeth, 12), 16)])
    x = [float(np.interp(spread, SPREADS, column)) for column in rows.T]
    if 8.48 < x[19] < 8.78:  # a ridge that grazes the key's boss leaves slivers
        x[19] = 8.48 if x[19] < 8.63 else 8.78
    over = max(0, x[1] - (HEIGHT - 0.22))  # the hub always stands clear of the top
    x[1] -= over
    x[3] += 0.4 * over
    return x


def _outline(t, teeth):
    low = t.foot + (t.join - t.foot) * np.linspace(0, 1, 10) ** 1.6
    high = t.join + (t.tip - t.join) * np.linspace(0, 1, 14) ** 1.7
    arc = [t.round_point(a) for a in np.linspace(0, t.lean, 4)]
    foot = t.foot * np.array([cos(t.gap(t.foot)), sin(t.gap(t.foot))])
    ramp = [arc[-1] + (foot - arc[-1]) * u for u in (0.15, 0.4, 0.7, 0.9)]
    floor = [(hypot(x, y), atan2(y, x)) for x, y in arc + ramp] + [(r, t.gap(r)) for r in low]
    edges = []
    for i in range(teeth):
        turn = 2 * pi * i / teeth

        def at(r, a):
            return Vector(r * cos(a + turn), r * sin(a + turn))

        edges.append(
            Edge.make_spline([at(r, -a) for r, a in floor[:0:-1]] + [at(r, a) for r, a in floor])
        )
        for side in (1, -1):
            edges.append(Edge.make_spline([at(r, side * t.gap(r)) for r in high]))
        g = t.gap(t.tip)
        edges.append(
            Edge.make_three_point_arc(
                at(t.tip, g), at(t.tip, pi / teeth), at(t.tip, 2 * pi / teeth - g)
            )
        )
    return Face(Wire(edges))


def _turned(points, seam):
    wire = Wire.make_polygon([(r, 0, z) for r, z in points])
    return Solid.revolve(Face(wire), 360, Axis.Z).rotate(Axis.Z, seam)


@part
def spur_gear(teeth=14, centre_distance=70.73, draft=False):
    """A stiff, light spur gear for the surviving 39-tooth mate.

    teeth: how many teeth the gear has
    centre_distance: how far apart the two shafts are
    """
    t = Tooth(teeth, centre_distance, measured("mate_diameter"))
    shaft = measured("shaft_diameter") / 2
    key_half, key_top = measured("key_width") / 2, shaft + measured("key_height")
    hub = shaft + HUB_WALL

    x = _section(teeth, t.spread)
    rim, top, floor, roof, ridge = x[0], x[1:9], x[9:14], x[14:19], x[19]
    radii = [hub, *np.linspace(ridge, t.root - rim, 4)]
    # The hollow's roof falls from its ridge at just over 45 degrees, both ways.
    roof[0] = min(roof[0], roof[1] - 1.002 * (radii[1] - radii[0]))
    for i in (2, 3, 4):
        roof[i] = min(roof[i], roof[i - 1] - 1.002 * (radii[i] - radii[i - 1]))
    floor = [min(f, c - 0.35) for f, c in zip(floor, roof, strict=False)]

    shoulder = t.root + 0.8
    crown = list(zip([*radii, shoulder, (shoulder + t.tip) / 2, t.tip], top, strict=False))
    (r0, z0), (r1, z1) = crown[-2:]
    crown[-1] = (r1 + 0.3, z1 + 0.3 * (z1 - z0) / (r1 - r0))
    crown.insert(0, (hub, HEIGHT))
    body = Solid.extrude(_outline(t, teeth).moved(Location((0, 0, -1))), (0, 0, HEIGHT + 2))
    prism = body.rotate(Axis.Z, 180 / teeth)

    # The hub's wall round the key, which the hollow has to leave alone.
    # Each side is one arc, so no sliver is left where it meets the round hub.
    cx, cy, reach = key_top - 0.1, key_half - 0.08, HUB_WALL + 0.13
    boss = Pos(cx, 0) * SlotCenterToCenter(2 * cy, 2 * reach, rotation=90)
    boss = extrude(boss, HEIGHT, dir=(0, 0, 1))
    bore = Circle(shaft + FIT) + Pos((key_top + FIT) / 2, 0) * Rectangle(
        key_top + FIT, 2 * (key_half + FIT)
    )
    bore = extrude(Pos(0, 0, -1) * bore, HEIGHT + 2, dir=(0, 0, 1))
    blank = _turned([(0, 0), (0, HEIGHT), *crown, (r1 + 0.3, 0)], 0)
    hollow = (
        _turned([*zip(radii, floor, strict=False), *list(zip(radii, roof, strict=False))[::-1]], 0)
        - boss
    )
    full = (prism & blank) + boss
    body = full - hollow - bore
    if not body.is_valid:  # the kernel can trip on the hollow: add it as an inner shell instead
        from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeSolid
        from OCP.TopoDS import TopoDS

        maker = BRepBuilderAPI_MakeSolid((full - bore).shells()[0].wrapped)
        inner = hollow.shells()[0].wrapped.Reversed()
        maker.Add((getattr(TopoDS, "Shell_s", None) or TopoDS.Shell)(inner))
        body = Solid(maker.Solid())
    return Part(Compound(body.solids()).wrapped)
