# ruff: noqa: B023, I001, RUF005
"""Replacement pinion: short teeth, tied together above the mate by a gabled cap."""

from math import acos, cos, hypot, pi, radians, sin, sqrt, tan

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.optimize import brentq, minimize

from nurb import *

MATE_TEETH = 37
PRESSURE = radians(20)
FACE = 6.02  # lowest point of a tooth's top
CAP_Z = 6.62  # where the gables start, just above the mate's highest ride
LIP = 1.65  # height of the cap's blunt outer end
PLAY = 0.088  # each side; backlash is twice this
CONTACT_RATIO = 1.304
CLEARANCE = 0.455
FIT = 0.2  # round the shaft and key
HUB_WALL, HUB_HEIGHT, RIM, WEB = 2.2, 9.0, 2.41, 1.4
LOAD, E_MOD, G_MOD = 380.0, 2400.0, 889.0
STRESS, GIVE = 29.6, 0.0784  # just inside 30 MPa and 0.0791 mm


def _inv(angle):
    return tan(angle) - angle


def _polar(r, angle):
    return np.array([r * cos(angle), r * sin(angle)])


def _gap_side(teeth, a, mate_tip):
    """One side of a gap centred on +X, root to tip, as the mate sweeps it out."""
    module = mate_tip / (MATE_TEETH / 2 + 1)
    ratio = MATE_TEETH / teeth
    pitch = module * teeth / 2
    base = pitch * cos(PRESSURE)
    mate_base = base * ratio
    working = acos((base + mate_base) / a)
    mate_half = pi / 2 / MATE_TEETH + _inv(PRESSURE)
    corner = mate_half - _inv(acos(mate_base / mate_tip))
    start = (mate_half - _inv(working)) * ratio - _inv(working) + PLAY / pitch
    floor = a - mate_tip

    def involute(r):
        return start + _inv(acos(min(1.0, base / r)))

    def trochoid(r):  # the path of the mate's tip corner
        psi = acos(min(1.0, (a * a + mate_tip**2 - r * r) / (2 * a * mate_tip)))
        seen = np.arctan2(mate_tip * sin(psi), a - mate_tip * cos(psi))
        return abs(seen - psi * ratio) + corner * ratio + PLAY / pitch

    # Distances along the line of action, from the gear's base circle.
    first = join = a * sin(working) - sqrt(mate_tip**2 - mate_base**2)
    if first < 0:  # the mate's corner undercuts the foot of the involute

        def undercut(s):
            r = hypot(base, s)
            return (trochoid(r) - involute(r)) * pitch

        join = brentq(undercut, 0, -first) if undercut(0) > 1e-7 else 0.0
        first = 0.0
        if undercut(0) > 0.027:
            first = brentq(lambda s: undercut(s) - 0.027, 0, join)
    last = first + CONTACT_RATIO * pi * module * cos(PRESSURE)
    tip = min(hypot(base, last), a - (mate_tip - 2.25 * module) - CLEARANCE)
    rolls = np.linspace(join**1.5, (tip**2 - base**2) ** 0.75, 24) ** (2 / 3)
    flank = [_polar(r, involute(r)) for r in np.hypot(base, rolls)]

    # The corner's path, eased a little more the deeper it goes.
    top = hypot(base, join)
    radii = floor + (top - floor) * np.linspace(0, 1, 81) ** 2
    path = np.array(
        [
            _polar(r, trochoid(r) + 0.015 * max(0, 1 - (r - floor) / (min(top, base) - floor)) / r)
            for r in radii
        ]
    )
    # A straight ramp, tangent to that path and to the clearance circle at mid gap.
    d = path - (floor, 0)
    touch = np.arctan2(d[:, 1], d[:, 0]) + np.arccos(CLEARANCE / np.hypot(*d.T))
    i = int(np.argmax(touch))
    root = [(floor, 0) + _polar(CLEARANCE, t) for t in np.linspace(pi, touch[i], 9)]
    fillet = path[np.unique(np.linspace(i, 80, 16).round().astype(int))]
    return np.array(root), fillet, np.array(flank)


def _turn(points, angle):
    c, s = cos(angle), sin(angle)
    return np.asarray(points) @ np.array([[c, s], [-s, c]])


def _web(r, k):
    """Least material for a given twist: height falls as 1/r^2."""
    return np.clip(k * (8.0 / r) ** 2, WEB, HUB_HEIGHT)


def _size(teeth, side, root, tip, hub):
    """The lightest cap profile and web that meet the stress and give limits."""
    x_side, y_side = _turn(side, -pi / teeth).T
    keep = x_side >= np.maximum.accumulate(x_side)
    x_side, y_side = x_side[keep], -y_side[keep]
    r = np.linspace(hub, root - RIM, 80)
    twist = LOAD * tip**2 / (2 * pi * G_MOD)

    half = pi / teeth

    def gable(end):
        """Half-width g0 + g1*u of a 45 degree roof clearing the gap out to `end`."""
        u1, v1 = _turn([end, -np.interp(end, x_side, y_side)], half)
        u, w = side[side[:, 0] < u1 - 0.3].T
        g1 = np.min((v1 - w) / (u1 - u))
        return v1 - g1 * u1, g1, 1.005 / hypot(1, g1)

    def profile(v):
        return list(root + np.cumsum(v[:3])) + [tip], [v[3], v[4], v[5], FACE]

    def rate(v):
        xs, zs = profile(v)
        x = np.r_[np.linspace(root, xs[2], 120), np.linspace(xs[2], tip, 40)]
        z = np.interp(x, xs, zs)
        t, wide, h = np.interp(x, x_side, y_side) * 2, 2 * x * tan(pi / teeth), tip - x
        g0, g1, rise = gable(xs[2])
        # Above the face a cut widens linearly, from t at z0 to the gap middles at z1.
        grow = 2 / (rise * (g1 * sin(half) + cos(half)))
        zero = CAP_Z + rise * (g0 + x * (g1 * cos(half) - sin(half)))
        z0 = np.where(np.arange(160) < 120, np.minimum(zero + t / grow, z), z)
        z1 = np.minimum(z0 + (wide - t) / grow, z)

        def moment(n):
            flare = ((t + grow * (z1 - z0)) ** (n + 1) - t ** (n + 1)) / (grow * (n + 1))
            return z0 * t**n + flare + (z - z1) * wide**n

        w = _web(r, v[6])
        give = np.trapezoid(12 * LOAD * h**2 / (E_MOD * moment(3)), x)
        give += twist * np.trapezoid(1 / (r**3 * w), r)
        give += twist * (r[-1] ** -2 - root**-2) / 2 / min(v[3], HUB_HEIGHT)
        volume = teeth * np.trapezoid(moment(1), x) + np.trapezoid(2 * pi * r * w, r)
        volume += (teeth * tan(pi / teeth) * root**2 - pi * r[-1] ** 2) * v[3]
        return volume, np.r_[1 - 6 * LOAD * h / moment(2) / STRESS, 1 - give / GIVE]

    low = CAP_Z + LIP
    v = minimize(
        lambda v: rate(v)[0] / 1000,
        [1.0, 1.1, 0.8, 13, 11, 9, 6],
        method="SLSQP",
        options={"eps": 1e-4, "ftol": 1e-5, "maxiter": 80},
        bounds=[(0.3, 3), (0.5, 3), (0.5, 3), (9.3, 30), (low, 30), (low, 30), (2, 12)],
        constraints={
            "type": "ineq",
            "fun": lambda v: np.r_[
                rate(v)[1], tip - root - sum(v[:3]) - 0.7, v[3] - v[4] - 0.2, v[4] - v[5] - 0.1
            ],
        },
    ).x
    while rate(v)[1].min() < -5e-4:  # never trust the optimiser to have converged
        v[3:] *= 1.005
    return *profile(v), v[6], gable(root + sum(v[:3]))


@part
def spur_gear(teeth=13, centre_distance=62.77, draft=False):
    """
    teeth: how many teeth the gear has
    centre_distance: how far apart the two shafts are
    """
    mate_tip = measured("mate_diameter") / 2
    shaft = measured("shaft_diameter") / 2
    key_width, key_top = measured("key_width"), shaft + measured("key_height")
    if teeth < 11:
        reject("the mate undercuts fewer than 11 teeth too far: use 11 or more", param="teeth")
    standard = mate_tip * (teeth + MATE_TEETH) / (MATE_TEETH + 2)
    if not -0.25 <= centre_distance - standard <= 1.15:
        reject(
            f"{teeth} teeth need a centre_distance from {standard - 0.2:.2f} to {standard + 1.1:.2f}",
            param="centre_distance",
        )

    arc, fillet, flank = _gap_side(teeth, centre_distance, mate_tip)
    root, tip, hub = float(arc[0, 0]), hypot(*flank[-1]), shaft + HUB_WALL
    half = pi / teeth
    side = np.vstack([arc, fillet, flank[1:], _polar(tip, half)])
    xs, zs, k, (g0, g1, rise) = _size(teeth, side, root, tip, hub)
    height = zs[0]

    # Split the flank where the cap ends, so that the gable's foot stands on an edge.
    x, y = _turn(flank, -half).T
    split = _turn([xs[2], float(CubicSpline(x[-14:], y[-14:])(xs[2]))], half)
    lower = np.vstack([flank[x < xs[2] - 0.04], split])
    upper = np.vstack([split, flank[x > xs[2] + 0.04]])

    # Hollow the ramp slightly, so that the whole root is a curved fillet.
    bow = 0.01 * _turn(fillet[0] - arc[-1], pi / 2)
    ramp = np.array([arc[-1], (arc[-1] + fillet[0]) / 2 + bow, fillet[0]])

    edges = []
    for n in range(teeth):

        def at(points, sign=1):
            return [tuple(p) for p in _turn(points * (1, sign), (2 * n - 1) * half).tolist()]

        edges.append(ThreePointArc(at(arc, -1)[-1], at(arc)[0], at(arc)[-1]))
        for sign in (1, -1):
            edges.append(ThreePointArc(*at(ramp, sign)))
            edges += [Spline(*at(points, sign)) for points in (fillet, lower, upper)]
        land = [flank[-1], _polar(tip, half), _turn(flank[-1] * (1, -1), 2 * half)]
        edges.append(ThreePointArc(*at(np.array(land))))
    body = extrude(Face(Wire([e.edge() for e in edges])), height + 1, dir=(0, 0, 1))

    def polygon(apothem, z):  # one flat to each tooth
        corners = [(*_polar(apothem / cos(half), (2 * n - 1) * half), z) for n in range(teeth)]
        return Wire.make_polygon(corners)

    # Teeth under a sloping roof up to the cap's edge, then the cap on top.
    slope = (zs[2] - FACE) / (tip - xs[2])
    roof = [(xs[2], zs[2]), (xs[1], zs[1]), (xs[0], height)]
    skirt = [(tip + 0.3, -1), (tip + 0.3, FACE - 0.3 * slope)]
    body &= Solid.make_loft([polygon(*p) for p in skirt + roof], ruled=True)
    cap = Solid.make_loft([polygon(*p) for p in [(xs[2], CAP_Z - 0.2)] + roof], ruled=True)

    def arch(u):
        g = g0 + g1 * u
        foot = g + 0.3 / rise
        return Wire.make_polygon(
            [(u, -foot, CAP_Z - 0.3), (u, foot, CAP_Z - 0.3), (u, 0, CAP_Z + rise * g)]
        )

    near, far = arch(root - 0.2), arch(xs[2] / cos(half) + 0.2)
    a, b = ([Vector(v) for v in sorted(map(tuple, w.vertices()))] for w in (near, far))
    sides = [Face(Wire.make_polygon([a[i - 1], a[i], b[i], b[i - 1]])) for i in range(3)]
    vault = Solid(Shell(sides + [Face(near), Face(far)])).fix()
    cap -= [vault.rotate(Axis.Z, (2 * n - 1) * 180 / teeth) for n in range(teeth)]
    body += cap

    # Dish the web, leaving the hub and its boss round the key.
    inner = root - RIM
    if k > 6.9:  # a web this tall takes in the boss, so that no sliver of it shows
        k = max(k, 9.1)
    knee = max(hub, 8.0 * sqrt(k / HUB_HEIGHT))
    if knee > inner - 0.3:
        outline = Polyline((0, HUB_HEIGHT), (inner, HUB_HEIGHT))
        foot = HUB_HEIGHT
    else:
        curve = [(float(r), float(_web(r, k))) for r in np.linspace(knee, inner, 9)]
        if curve[0][1] > HUB_HEIGHT - 0.2:
            curve[0] = (knee, HUB_HEIGHT)
            outline = Line((0, HUB_HEIGHT), curve[0])
        else:
            outline = Polyline((0, HUB_HEIGHT), (knee, HUB_HEIGHT), curve[0])
        outline += Spline(*curve)
        foot = curve[-1][1]
    outline += Polyline((inner, foot), (inner, height + 1), (0, height + 1), (0, HUB_HEIGHT))
    body -= Rot(0, 0, 180) * revolve(Plane.XZ * make_face(outline), Axis.Z)
    boss = Pos(2.5, 0) * Circle(hypot(key_top - 2.5, key_width / 2) + HUB_WALL)
    body += extrude(boss, HUB_HEIGHT)

    keyway = Pos((key_top + FIT) / 2, 0) * Rectangle(key_top + FIT, key_width + 2 * FIT)
    body -= Pos(0, 0, -1) * extrude(Circle(shaft + FIT) + keyway, height + 2)
    # No polish: every exposed edge is a working flank or a sized section.
    return body
