"""A light replacement spur gear, sized from its mate and its load.

Tooth coordinates (x, y) run along and across a tooth's centreline. Gap coordinates
(u, v) run along and across a gap's centreline.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from build123d import (
    Axis,
    Circle,
    Edge,
    Face,
    Pos,
    Rectangle,
    Rot,
    Solid,
    Vector,
    Wire,
)
from nurb import measured, part, reject

MATE_TEETH = 39
PRESSURE_ANGLE = np.radians(21.0)

BACKLASH = 0.14
CONTACT_RATIO = 1.273
UNDERCUT_ALLOWED = 0.012  # extra play at which an undercut flank stops counting as driving
ROOT_RELIEF = 0.015  # extra play below the driving flank
CLEARANCE = 0.555
MESH_HEIGHT = 7.31  # the face, plus the mate's ride
MAX_HEIGHT = 15.7

LOAD = 468.0
MAX_STRESS = 30.5 * 0.997
MAX_GIVE = 0.0734 * 0.997
YOUNG = 3200.0
SHEAR = 1185.0

BORE_GAP = 0.24
HUB_WALL = 2.52
GRIP_HEIGHT = 10.2
HUB_HEIGHT = 10.35  # proud of the web, so the hub's sides never thin to slivers
RIM_WIDTH = 2.31
MIN_WEB = 1.3
LIP = 1.0  # the upright edge that blunts each flare
MIN_FLARE = 0.15


class Cap(NamedTuple):
    """The top of the teeth: a cone rising inwards from the tips to the rim's flat top."""

    tip_radius: float
    tip_height: float
    slope: float
    height: float

    def at(self, radius):
        return np.minimum(self.height, self.tip_height + self.slope * (self.tip_radius - radius))


def involute(angle):
    return np.tan(angle) - angle


def gap_profile(teeth, centres):
    """One side of the narrowest gap the mate turns in, as (u, v), and the tip radius."""
    module = measured("mate_diameter") / (MATE_TEETH + 2)
    ratio = MATE_TEETH / teeth
    pitch = teeth * module / 2
    base = pitch * np.cos(PRESSURE_ANGLE)
    mate_base = base * ratio
    mate_tip = measured("mate_diameter") / 2
    standard = pitch * (1 + ratio)
    if not -0.2 <= centres - standard <= 1.2:
        reject(
            f"centre_distance must be {standard - 0.15:.2f} to {standard + 1.15:.2f} "
            f"for {teeth} teeth",
            param="centre_distance",
        )
    working = np.arccos((base + mate_base) / centres)

    def gap_for_mate_at(pressure):
        half_tooth = np.pi / (2 * MATE_TEETH) + involute(PRESSURE_ANGLE) - involute(pressure)
        return half_tooth * ratio + BACKLASH / (2 * pitch)

    # Half-angles of the gap: for the driving involute, and for the path of the mate's corner.
    reach = centres - mate_tip
    r = reach + np.linspace(1e-3, 3 * module, 9000)
    pressure = np.arccos(np.minimum(1, base / r))
    driving = gap_for_mate_at(working) - involute(working) + involute(pressure)
    mate_turn = np.arccos((centres**2 + mate_tip**2 - r**2) / (2 * centres * mate_tip))
    bearing = np.arccos((centres**2 + r**2 - mate_tip**2) / (2 * centres * r))
    swept = gap_for_mate_at(np.arccos(mate_base / mate_tip)) + abs(bearing - mate_turn * ratio)

    # Contact starts this far along the line of action; negative means undercut.
    start = centres * np.sin(working) - np.sqrt(mate_tip**2 - mate_base**2)
    form = np.hypot(base, max(start, 0))
    angle = np.where(r < form, swept, np.maximum(swept, driving))
    undercut = r[(r >= form) & ((angle - driving) * pitch > UNDERCUT_ALLOWED)]
    start = np.sqrt(undercut.max(initial=form) ** 2 - base**2)
    tip = np.hypot(base, start + CONTACT_RATIO * 2 * np.pi * base / teeth)
    angle += ROOT_RELIEF / pitch * np.clip(form - r, 0, 1)
    u, v = r * np.cos(angle), r * np.sin(angle)

    # The floor is a shallow V, tangent to the corner's path and to the tip's clearance.
    root = reach - CLEARANCE
    low = np.flatnonzero(r < form)
    for _ in range(8):
        join = low[np.argmax(v[low] / (u[low] - root))]
        root = reach - CLEARANCE * np.hypot(u[join] - root, v[join]) / v[join]
    u, v = np.r_[root, u[join:]], np.r_[0, v[join:]]

    # Resample by length, closest where the flank leaves the base circle.
    run = np.r_[0, np.cumsum(np.hypot(np.diff(u), np.diff(v)))]
    knee, end = np.interp([form, tip + 0.5], np.hypot(u, v), run)
    stations = np.r_[
        knee * (1 - np.linspace(1, 0, 22, endpoint=False) ** 1.3),
        knee + (end - knee) * np.linspace(0, 1, 24) ** 1.6,
    ]
    return np.interp(stations, run, u), np.interp(stations, run, v), tip


def web_profile(depth, inner, outer):
    """Radii and heights of the web. Height as 1/r² is the stiffest for its volume."""
    shoulder = outer * np.sqrt(depth / GRIP_HEIGHT)
    start = shoulder if shoulder > inner + 0.2 else inner - 0.2
    r = np.linspace(start, outer, 12)
    return r, GRIP_HEIGHT * (min(shoulder, start) / r) ** 2


def size_for_load(teeth, u, v, tip, hub):
    """The cap, and the web's depth at the rim, that bear the load with least material."""
    root, half = u[0], np.pi / teeth
    rim = root - RIM_WIDTH

    # Half of a tooth as a grid of upright columns, each starting at `floor`.
    x = np.linspace(root, tip - 0.02, 90)
    dy = x * np.tan(half) / 700
    y = np.outer(dy, np.arange(700) + 0.5)
    along = x[:, None] * np.cos(half) + y * np.sin(half)
    across = x[:, None] * np.sin(half) - y * np.cos(half)
    flare = np.interp(along, u, v, right=tip) - across
    floor = np.where(flare > 0, MESH_HEIGHT + flare, 0)
    radius = np.hypot(x[:, None], y)
    arm = tip - x

    def tooth(cap):
        """A tooth's peak stress, bending and volume."""
        length = cap.at(radius) - floor
        length *= (length >= LIP) & (radius <= tip)
        modulus = (length * y).sum(axis=1) * dy * 4 / 3
        inertia = (length * y * y).sum(axis=1) * dy * 2
        return (
            np.max(LOAD * arm / modulus),
            np.trapezoid(LOAD * arm**2 / (YOUNG * inertia), x),
            np.trapezoid(2 * length.sum(axis=1) * dy, x),
        )

    torsion = LOAD * tip**2 / (2 * np.pi * SHEAR)
    r = np.linspace(hub, rim, 200)
    depths = np.linspace(0.8 * GRIP_HEIGHT, MIN_WEB, 600)
    webs = np.array([np.interp(r, *web_profile(depth, hub, rim)) for depth in depths])
    twists = np.maximum.accumulate(np.trapezoid(torsion / (r**3 * webs), r))
    web_volumes = np.trapezoid(2 * np.pi * r * webs, r)
    rim_area = teeth * np.tan(half) * root**2 - np.pi * rim**2

    options = []
    tip_height = MESH_HEIGHT + LIP + MIN_FLARE
    for slope in np.arange(0.6, 2.3, 0.08):
        weak, strong = GRIP_HEIGHT, min(MAX_HEIGHT, tip_height + slope * (tip - root - 0.15))
        if strong < weak or tooth(Cap(tip, tip_height, slope, strong))[0] > MAX_STRESS:
            continue
        tallest = strong
        for _ in range(10):
            middle = (weak + strong) / 2
            if tooth(Cap(tip, tip_height, slope, middle))[0] > MAX_STRESS:
                weak = middle
            else:
                strong = middle
        for height in np.arange(strong, min(tallest, strong + 1.2) + 1e-6, 0.2):
            cap = Cap(tip, tip_height, slope, height)
            _, bending, volume = tooth(cap)
            spare = MAX_GIVE - bending - torsion * (rim**-2 - root**-2) / (2 * GRIP_HEIGHT)
            if spare >= twists[0]:
                web = np.flatnonzero(twists <= spare)[-1]
                total = teeth * volume + rim_area * height + web_volumes[web]
                options.append((total, cap, depths[web]))
    if not options:
        reject(f"{teeth} teeth cannot bear the load: use 10 to 14", param="teeth")
    return min(options)[1:]


def line(*points):
    return [Edge.make_line(a, b) for a, b in pairwise(points)]


def spline(points):
    return Edge.make_spline([Vector(*point) for point in points])


def notch(u, v, z):
    """The face between a curve that starts on the X axis and its mirror image."""
    left = [(a, b, z) for a, b in zip(u, v, strict=False)]
    right = [(a, -b, z) for a, b in zip(u, v, strict=False)]
    mouth = line(left[-1], (u[-1] + 2, v[-1], z), (u[-1] + 2, -v[-1], z), right[-1])
    return Face(Wire([spline(left), *mouth, spline(right)]))


def gap_cutter(u, v, cap):
    """The mate's gap, under a 45° vault that opens wherever it would be thinner than LIP."""
    gap = Solid.extrude(notch(u, v, -1), (0, 0, MESH_HEIGHT + 1))
    spring = notch(u, v, MESH_HEIGHT)
    vault = Solid.extrude(spring, (0, 8, 8)) & Solid.extrude(spring, (0, -8, 8))

    opening = v.copy()
    for _ in range(30):
        top = cap.at(np.hypot(u, np.maximum(opening, 0)))
        opening = v - np.maximum(top - LIP - MESH_HEIGHT, MIN_FLARE / 2)
    first = np.flatnonzero(opening <= 0)[-1]
    apex = np.interp(0, opening[first : first + 2], u[first : first + 2])
    stations = np.linspace(apex, u[-1], 12)
    widths = np.r_[0, np.interp(stations[1:], u, opening)]
    slot = Solid.extrude(notch(stations, widths, MESH_HEIGHT - 1), (0, 0, MAX_HEIGHT))
    return gap + vault + slot


def wheel_blank(root, hub, cap, depth):
    """The web, the rim and the uncut teeth, as one turned body."""
    rim = root - RIM_WIDTH
    web = [(r, 0, z) for r, z in zip(*web_profile(depth, hub, rim), strict=False)]
    brow = cap.tip_radius - (cap.height - cap.tip_height) / cap.slope
    outline = line(
        web[-1],
        (rim, 0, cap.height),
        (brow, 0, cap.height),
        (cap.tip_radius, 0, cap.tip_height),
        (cap.tip_radius, 0, 0),
        (hub - 1, 0, 0),
        (hub - 1, 0, web[0][2]),
        web[0],
    )
    return Solid.revolve(Face(Wire([*outline, spline(web)])), 360, Axis.Z)


def hub_and_bore():
    """The hub's solid boss, and the keyed hole through it."""
    shaft = measured("shaft_diameter") / 2
    key_side = measured("key_width") / 2
    key_top = shaft + measured("key_height")

    # The lobe over the key bulges most at its middle, so it leaves no islands of web.
    corner = np.arctan2(key_side, key_top)
    crown = np.hypot(key_side, key_top) + HUB_WALL
    side = [(x, key_side + HUB_WALL) for x in np.linspace(shaft, key_top, 4, endpoint=False)]
    side += [
        (key_top + HUB_WALL * np.sin(a), key_side + HUB_WALL * np.cos(a))
        for a in np.linspace(0, np.pi / 2 - corner, 8)
    ]
    for share in (0.75, 0.5, 0.2):
        radius = crown + 0.05 * (1 - share**2)
        side.append((radius * np.cos(corner * share), radius * np.sin(corner * share)))
    lobe = [(x, -y) for x, y in side] + side[::-1]
    boss = Circle(shaft + HUB_WALL) + Face(Wire([spline(lobe), *line(lobe[-1], lobe[0])]))

    keyway = Rectangle(key_top + BORE_GAP, 2 * (key_side + BORE_GAP))
    hole = Circle(shaft + BORE_GAP) + Pos((key_top + BORE_GAP) / 2, 0) * keyway
    return (
        Solid.extrude(boss.face(), (0, 0, HUB_HEIGHT)),
        Pos(0, 0, -1) * Solid.extrude(hole.face(), (0, 0, HUB_HEIGHT + 2)),
    )


@part
def spur_gear(teeth=12, centre_distance=75.73):
    """A spur gear for a 39-tooth mate, on a keyed shaft.

    teeth: how many teeth the gear has
    centre_distance: how far apart the two shafts are
    """
    hub = measured("shaft_diameter") / 2 + 2.5
    u, v, tip = gap_profile(teeth, centre_distance)
    cap, depth = size_for_load(teeth, u, v, tip, hub)
    boss, bore = hub_and_bore()
    cutter = gap_cutter(u, v, cap)
    gaps = [Rot(0, 0, (i + 0.5) * 360 / teeth) * cutter for i in range(teeth)]
    return wheel_blank(u[0], hub, cap, depth) + boss - bore - gaps
