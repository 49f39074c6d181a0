"""A light, stiff spur gear: a sealed hollow ring in the body and gabled braces between the teeth."""

import numpy as np
from build123d import Axis, Edge, Face, Keep, Location, Plane, Shell, Solid, Vector, Wire
from nurb import measured, part, reject
from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeFace
from OCP.Geom import Geom_BSplineSurface
from OCP.gp import gp_Pnt

try:
    from OCP.collections import Array1_double as Reals
    from OCP.collections import Array1_int as Ints
    from OCP.collections import Array2_gp_Pnt as Grid
except ImportError:
    from OCP.TColgp import TColgp_Array2OfPnt as Grid
    from OCP.TColStd import TColStd_Array1OfInteger as Ints
    from OCP.TColStd import TColStd_Array1OfReal as Reals

MATE_TEETH = 37
PRESSURE = np.radians(20)
BACKLASH = 0.162
CONTACT_RATIO = 1.301
HEIGHT = 13.0
MATE_TOP = 6.62  # the braces start above anything the mate can reach
FIT = 0.24  # bore and keyway, off the shaft and key
GRIP = 2.205  # hub, off the shaft and key
ROOF = 1.002  # rise over run of every ceiling: just steeper than 45 degrees

# Sized by finite elements, by tooth count and spread, and interpolated between spreads.
#  0-6  top surface along a tooth's centre (spline heights, hub to tip)
#  7-12 top surface along a gap's centre
# 13-16 floor of the hollow, hub to root circle
# 17    roof of the hollow at the root circle
# 18-20 hollow's wall: depth inside the root circle at a gap, at a tooth, and its squareness
# 21    reach of the braces beyond the root circle
# TABLE
SHAPES = {
    11: {
        -0.2: [
            11.27,
            10.403,
            9.103,
            7.554,
            6.33,
            7.191,
            6.742,
            10.334,
            9.566,
            9.408,
            8.683,
            10.854,
            12.452,
            2.977,
            1.785,
            3.866,
            3.251,
            4.946,
            1.3,
            0.1,
            0.8,
            4.087,
        ],
        0.27: [
            11.555,
            10.943,
            9.502,
            7.833,
            6.33,
            7.371,
            6.03,
            11.027,
            9.573,
            9.656,
            8.463,
            11.083,
            10.418,
            3.063,
            1.97,
            3.619,
            3.417,
            4.825,
            1.3,
            0.1,
            0.8,
            3.471,
        ],
        1.1: [
            12.521,
            11.589,
            9.622,
            8.167,
            6.416,
            7.25,
            6.118,
            11.88,
            9.879,
            9.415,
            8.589,
            11.655,
            11.368,
            3.31,
            1.489,
            4.156,
            3.248,
            4.71,
            1.3,
            0.1,
            0.8,
            2.951,
        ],
    },
    12: {
        -0.2: [
            12.171,
            11.428,
            9.649,
            7.619,
            6.33,
            7.29,
            6.932,
            11.778,
            9.759,
            10.085,
            8.933,
            10.695,
            11.008,
            2.964,
            1.553,
            3.658,
            3.501,
            4.682,
            1.3,
            0.1,
            0.8,
            4.01,
        ],
        0.27: [
            12.411,
            11.725,
            9.752,
            8.351,
            6.33,
            7.269,
            6.606,
            11.842,
            9.823,
            9.466,
            8.932,
            10.611,
            10.128,
            3.25,
            1.793,
            3.654,
            3.404,
            4.376,
            1.3,
            0.1,
            0.8,
            3.42,
        ],
        1.1: [
            12.797,
            12.15,
            9.872,
            8.287,
            6.643,
            7.316,
            6.211,
            12.442,
            9.21,
            9.402,
            8.789,
            11.142,
            10.726,
            3.383,
            1.352,
            3.651,
            3.309,
            3.835,
            1.715,
            0.1,
            0.8,
            3.135,
        ],
    },
    13: {
        -0.2: [
            12.775,
            12.278,
            9.73,
            7.661,
            6.578,
            7.248,
            6.89,
            12.627,
            9.801,
            9.839,
            8.975,
            10.621,
            10.159,
            3.006,
            1.536,
            3.436,
            3.543,
            3.982,
            1.3,
            0.1,
            0.8,
            3.743,
        ],
        0.27: [
            12.899,
            12.575,
            9.794,
            8.394,
            6.448,
            6.954,
            6.826,
            12.691,
            9.865,
            9.509,
            8.681,
            10.286,
            9.774,
            3.739,
            2.013,
            3.766,
            3.447,
            4.014,
            1.998,
            0.1,
            0.8,
            3.31,
        ],
        1.1: [
            12.885,
            12.639,
            9.914,
            8.33,
            6.6,
            7.096,
            6.496,
            12.93,
            9.252,
            9.445,
            8.693,
            11.106,
            10.506,
            3.802,
            1.395,
            3.034,
            3.083,
            2.986,
            1.935,
            0.519,
            0.8,
            3.24,
        ],
    },
    14: {
        -0.2: [
            12.856,
            12.843,
            10.58,
            7.619,
            6.537,
            7.028,
            6.686,
            12.847,
            9.624,
            9.619,
            8.96,
            10.464,
            10.812,
            3.049,
            1.578,
            3.41,
            2.984,
            3.082,
            1.67,
            0.379,
            0.8,
            3.498,
        ],
        0.27: [
            12.941,
            13.127,
            10.284,
            7.906,
            6.51,
            6.983,
            6.606,
            13.2,
            9.557,
            9.458,
            8.938,
            10.468,
            9.77,
            3.781,
            2.051,
            3.02,
            2.802,
            2.777,
            1.849,
            0.501,
            0.8,
            3.261,
        ],
        1.1: [
            12.922,
            13.122,
            10.506,
            8.059,
            6.688,
            6.876,
            6.276,
            13.2,
            9.275,
            9.402,
            8.704,
            11.08,
            10.287,
            3.914,
            1.414,
            2.904,
            2.715,
            1.997,
            1.715,
            1.172,
            0.8,
            3.13,
        ],
    },
    15: {
        -0.2: [
            12.845,
            12.934,
            10.325,
            8.121,
            6.431,
            6.796,
            6.763,
            13.174,
            9.198,
            9.245,
            9.033,
            10.172,
            10.751,
            3.196,
            0.759,
            3.338,
            2.126,
            2.005,
            2.779,
            1.046,
            0.8,
            3.271,
        ],
        0.27: [
            12.802,
            13.097,
            10.657,
            8.043,
            6.492,
            7.474,
            6.94,
            13.2,
            9.122,
            9.38,
            8.991,
            10.199,
            10.511,
            4.627,
            1.219,
            1.806,
            2.601,
            1.698,
            2.593,
            1.2,
            0.8,
            3.259,
        ],
        1.1: [
            13.005,
            13.2,
            10.815,
            8.259,
            7.491,
            6.762,
            6.56,
            13.2,
            9.08,
            9.45,
            8.61,
            10.542,
            10.292,
            4.072,
            1.222,
            2.829,
            1.398,
            1.09,
            2.669,
            1.2,
            0.497,
            3.13,
        ],
    },
}
# END


def _inv(a):
    return np.tan(a) - a


def _polar(r, a, z=0.0):
    return Vector(float(r * np.cos(a)), float(r * np.sin(a)), float(z))


class _Tooth:
    """The fattest, shortest tooth that the mate allows. Angles run from its centre line."""

    def __init__(self, n, c, module):
        self.n, self.c = n, c
        self.pitch = module * n / 2
        self.rb = self.pitch * np.cos(PRESSURE)
        mate_base = module * MATE_TEETH / 2 * np.cos(PRESSURE)
        self.mate_tip = module * (MATE_TEETH / 2 + 1)
        working = np.arccos((self.rb + mate_base) / c)
        self.play = BACKLASH / 2 / self.pitch
        mate = np.pi / 2 / MATE_TEETH + _inv(PRESSURE)
        self.base = np.pi / n - (mate - _inv(working)) * MATE_TEETH / n + _inv(working) - self.play
        self.corner = mate - _inv(np.arccos(mate_base / self.mate_tip))
        self.low = c - self.mate_tip
        self.root = self.low - 0.455
        start = c * np.sin(working) - np.sqrt(self.mate_tip**2 - mate_base**2)
        self.form = np.hypot(self.rb, start)
        if start < 0:  # undercut: contact starts where the involute survives
            r = np.linspace(self.rb, self.rb + 1.5, 3001)
            cut = (self.involute(r) - self.trochoid(r)) * self.pitch
            self.form = r[np.argmax(cut <= 0)]
            start = np.sqrt(r[np.argmax(cut <= 0.026)] ** 2 - self.rb**2)
        self.tip = np.hypot(self.rb, start + CONTACT_RATIO * np.pi * module * np.cos(PRESSURE))

    def involute(self, r):
        return self.base - _inv(np.arccos(np.minimum(1, self.rb / r)))

    def trochoid(self, r):
        """The path of the mate's tip corner, backed off by the play."""
        c, a, ratio = self.c, self.mate_tip, MATE_TEETH / self.n
        b = np.arccos(np.clip((c * c + a * a - r * r) / (2 * c * a), -1, 1))
        g = np.arctan2(a * np.sin(b), c - a * np.cos(b))
        return np.pi / self.n - self.play - self.corner * ratio - np.abs(g - b * ratio)

    def half(self, r):
        return np.where(r >= self.form, self.involute(r), self.trochoid(r))


def _prism(edges, z0, z1):
    return Solid.extrude(Face(Wire(edges)), (0, 0, z1 - z0)).moved(Location((0, 0, z0)))


def _gap(t, reach):
    """One tooth gap, centred on +X: open near the tips, under a hipped roof further in."""
    p = np.pi / t.n
    foot = t.low + 0.06
    fillet = t.low + np.linspace(0.06**0.5, (t.form - t.low) ** 0.5, 12) ** 2
    # The flank is split where the brace ends, so the brace's corner stands on an edge.
    flank = t.form + (t.root + reach - t.form) * np.linspace(0, 1, 14) ** 1.5
    outer = np.linspace(t.root + reach, t.tip + 0.1, 6)
    edges, ends = [], []
    for side in (1, -1):
        low = [_polar(r, side * (p - t.trochoid(r))) for r in fillet[:-1]]
        high = [_polar(r, side * (p - t.involute(r))) for r in flank]
        last = [_polar(r, side * (p - t.involute(r))) for r in outer]
        far = Vector(t.tip + 1, last[-1].Y, 0)
        edges += [Edge.make_spline(low + high[:1]), Edge.make_spline(high), Edge.make_spline(last)]
        edges.append(Edge.make_line(last[-1], far))
        ends.append((low[0], far))
    edges.append(Edge.make_three_point_arc(ends[0][0], (t.root, 0, 0), ends[1][0]))
    edges.append(Edge.make_line(ends[0][1], ends[1][1]))
    gap = _prism(edges, -1, HEIGHT + 1)

    # The eaves run along a line just outside the flank, so the roof clears the mate.
    r = np.linspace(foot, t.root + reach, 40)
    u, y = r * np.cos(p - t.half(r)), r * np.sin(p - t.half(r))
    b = (y[-1] - y[10]) / (u[-1] - u[10])
    a = (y - b * u).max() + 0.01
    k = ROOF / np.hypot(1, b)
    tent = Solid.make_box(12, 12, 17, Plane((t.root - 1, -6, -2)))
    for origin, normal in (
        ((t.root, 0, MATE_TOP), (-ROOF, 0, 1)),
        ((0, a, MATE_TOP), (-k * b, k, 1)),
        ((0, -a, MATE_TOP), (-k * b, -k, 1)),
    ):
        above = Plane(origin=origin, z_dir=normal)
        tent = tent - Solid.make_box(
            80, 80, 40, above.shift_origin(above.from_local_coords((-40, -40, 0)))
        )
    seam_away = Plane((0, 0, 6), x_dir=(-1, 0, 0), z_dir=(0, 0, 1))
    brace = Solid.make_cylinder(t.root + reach, 9, seam_away) - tent
    return gap - brace


def _array(kind, values):
    out = kind(1, len(values))
    for i, v in enumerate(values):
        out.SetValue(i + 1, v)
    return out


def _top(t, x):
    """The top surface, which is high over the gaps and low along the teeth."""
    knots = [6.0, *(6 + (t.root - 6) * np.array([0.4, 0.75, 1])), (t.root + t.tip) / 2, t.tip + 0.2]
    full = np.r_[knots[0], knots[0], knots, knots[-1], knots[-1]]
    radii = (full[1:-2] + full[2:-1]) / 2
    tooth, gap = x[:7], np.r_[x[0], x[7:13]]
    count = 6 * t.n
    step = 2 * np.pi / count
    poles = Grid(1, count, 1, 7)
    for i in range(count):
        angle = (i - 1) * step  # puts the seam along a tooth's centre
        share = (1 + np.cos(t.n * angle) * 3 / (2 + np.cos(t.n * step))) / 2
        for j in range(7):
            spot = _polar(
                radii[j] * 3 / (2 + np.cos(step)), angle, tooth[j] * share + gap[j] * (1 - share)
            )
            poles.SetValue(i + 1, j + 1, gp_Pnt(*spot))
    surface = Geom_BSplineSurface(
        poles,
        _array(Reals, [float(i) for i in range(count + 1)]),
        _array(Reals, [float(k) for k in knots]),
        _array(Ints, [1] * (count + 1)),
        _array(Ints, [3, 1, 1, 1, 1, 3]),
        3,
        2,
        True,
        False,
    )
    surface.Segment(
        0.0, 6.0, float(knots[0]), float(knots[-1])
    )  # small patches keep the kernel quick
    patch = Face(BRepBuilderAPI_MakeFace(surface, 1e-7).Face())
    return Shell([patch.rotate(Axis.Z, 360 * i / t.n) for i in range(t.n)])


def _hollow(t, x):
    """The sealed ring: a curved floor, a 45 degree roof, and a wall that reaches under each tooth."""
    floor = [
        Vector(float(r), 0, float(z))
        for r, z in zip(np.linspace(6.0, t.root, 4), x[13:17], strict=False)
    ]
    eave = Vector(t.root, 0, x[17])
    apex = Vector(6.0, 0, x[17] + ROOF * (t.root - 6.0))
    edges = [Edge.make_bezier(*floor)] + [
        Edge.make_line(a, b) for a, b in ((floor[-1], eave), (eave, apex), (apex, floor[0]))
    ]
    ring = Solid.revolve(Face(Wire(edges)), 360, Axis.Z)
    p = np.pi / t.n
    angles = np.linspace(0, 2 * p, 17)
    c = (1 + np.cos(t.n * angles)) / 2
    radii = t.root - x[18] + (x[18] - x[19]) * c * (1 + x[20] * (1 - c))
    bay = Edge.make_spline(
        [_polar(r, a) for r, a in zip(radii, angles, strict=False)],
        tangents=[(0, 1, 0), _polar(1, 2 * p + np.pi / 2)],
    )
    return ring & _prism([bay.rotate(Axis.Z, 360 * i / t.n) for i in range(t.n)], 0, HEIGHT + 1)


def _hub(shaft, key_half, key_top):
    """The shaft and key grown by the grip. One curve runs round the key, so no face is tiny."""
    r, g = shaft + GRIP, GRIP + 0.01
    arc = [Vector(key_top, key_half, 0) + _polar(g, a) for a in np.radians([90, 72, 54, 36, 18, 0])]
    upper = [
        Vector(4.4, key_half + g, 0),
        Vector(4.9, key_half + g, 0),
        *arc,
        Vector(key_top + g + 0.01, key_half / 2, 0),
    ]
    points = upper + [Vector(v.X, -v.Y, 0) for v in reversed(upper)]
    boss = _prism([Edge.make_spline(points), Edge.make_line(points[-1], points[0])], 0, HEIGHT)
    return Solid.make_cylinder(r, HEIGHT) + boss


@part
def spur_gear(teeth=13, centre_distance=62.77):
    """Replacement for the broken gear that runs against the 37-tooth mate.

    teeth: how many teeth this gear has
    centre_distance: how far apart the two shafts are
    """
    module = measured("mate_diameter") / (MATE_TEETH + 2)
    shaft = measured("shaft_diameter") / 2
    key_half = measured("key_width") / 2
    key_top = shaft + measured("key_height")

    if teeth not in SHAPES:
        reject(f"the body is sized for {min(SHAPES)} to {max(SHAPES)} teeth", param="teeth")
    standard = module * (teeth + MATE_TEETH) / 2
    spread = centre_distance - standard
    if not -0.25 <= spread <= 1.15:
        reject(
            f"{teeth} teeth need a centre_distance from {standard - 0.2:.2f} to {standard + 1.1:.2f}",
            param="centre_distance",
        )
    spreads, rows = zip(*sorted(SHAPES[teeth].items()), strict=False)
    x = np.array([np.interp(spread, spreads, column) for column in zip(*rows, strict=False)])
    t = _Tooth(teeth, centre_distance, module)

    gap = _gap(t, x[21])
    body = Solid.make_cylinder(t.tip, HEIGHT + 0.5, Plane.XY.rotated((0, 0, 180 / teeth)))
    body = body - Solid.make_cylinder(6.1, HEIGHT + 2, Plane((0, 0, -1)))
    body = min(body.split(_top(t, x), keep=Keep.ALL), key=lambda piece: piece.center().Z)
    body = body - [gap.rotate(Axis.Z, 360 * (i + 0.5) / teeth) for i in range(teeth)]
    body = body - _hollow(t, x) + _hub(shaft, key_half, key_top)
    keyway = Solid.make_box(
        key_top + FIT, 2 * (key_half + FIT), HEIGHT + 2, Plane((0, -key_half - FIT, -1))
    )
    body = body - (Solid.make_cylinder(shaft + FIT, HEIGHT + 2, Plane((0, 0, -1))) + keyway)
    return body
