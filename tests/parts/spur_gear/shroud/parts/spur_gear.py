"""Involute spur gear whose teeth are braced by a shroud above the mate."""

from dataclasses import dataclass
from itertools import pairwise
from math import acos, cos, hypot, pi, radians, sin, sqrt, tan

import numpy as np
from build123d import Axis, Box, Cylinder, Edge, Face, Plane, Pos, Solid, Wire
from nurb import measured, part, reject
from scipy.optimize import minimize

MATE_TEETH = 37
PRESSURE_ANGLE = radians(20.0)
BACKLASH = 0.17
CONTACT_RATIO = 1.305
CLEARANCE = 0.455

ROOF_START = 6.61  # just over the highest the mate rides
ROOF_PITCH = 1.01  # rise over run, so the shroud prints without support
SHROUD_EDGE = 1.15  # least thickness at the shroud's outer edge
BARE_TIP = 0.4  # length of tooth that stands clear of the shroud
MAX_HEIGHT = 14.65
RIM_WIDTH = 2.41
MIN_WEB = 1.5
HUB_HEIGHT = 9.0
HUB_WALL = 2.21  # measured from the shaft and key
BORE_GAP = 0.23

LOAD = 380.0  # N
MAX_STRESS = 29.8  # MPa, just inside the limit of 30
MAX_GIVE = 0.0785  # mm, just inside the limit of 0.0791
YOUNG = 2400.0  # MPa
SHEAR = 889.0  # MPa


@dataclass
class Gap:
    """A tooth gap centred on +X. Its +Y flank runs through (x, y), root first."""

    teeth: int
    root: float
    tip: float
    x: np.ndarray
    y: np.ndarray

    @property
    def shoulder(self):
        """The point on the flank where the shroud ends."""
        x = self.x[-1] - BARE_TIP
        return x, np.interp(x, self.x, self.y)


def involute(angle):
    return np.tan(angle) - angle


def rotated(x, y, angle):
    """Swap between a gap's frame and that of the tooth `angle` beside it."""
    return x * cos(angle) + y * sin(angle), x * sin(angle) - y * cos(angle)


def midpoints(count):
    return (np.arange(count) + 0.5) / count


def tooth_gap(teeth, centres, module):
    """The space a tooth of the mate sweeps, plus backlash and root clearance."""
    ratio = MATE_TEETH / teeth
    pitch = module * teeth / 2
    base = pitch * cos(PRESSURE_ANGLE)
    mate_base = base * ratio
    mate_tip = module * (MATE_TEETH / 2 + 1)
    working = acos((base + mate_base) / centres)
    mate_half = pi / (2 * MATE_TEETH) + involute(PRESSURE_ANGLE)
    mate_corner = mate_half - involute(acos(mate_base / mate_tip))

    # Contact along the line of action, measured from the gear's base circle.
    start = centres * sin(working) - sqrt(mate_tip**2 - mate_base**2)
    end = max(start, 0.0) + CONTACT_RATIO * pi * module * cos(PRESSURE_ANGLE)
    form, tip = hypot(base, max(start, 0.0)), hypot(base, end)
    reach = centres - mate_tip
    root = reach - CLEARANCE

    # Half-angle of the gap: the involute, and the path of the mate's tip corner.
    r = reach + (tip - reach) * np.linspace(0.01, 1.0, 2000) ** 2
    rolled = (mate_half - involute(working)) * ratio - involute(working)
    rolled = rolled + involute(np.arccos(np.minimum(base / r, 1.0)))
    turn = np.arccos((centres**2 + mate_tip**2 - r**2) / (2 * centres * mate_tip))
    bearing = np.arctan2(mate_tip * np.sin(turn), centres - mate_tip * np.cos(turn))
    swept = mate_corner * ratio + np.abs(bearing - turn * ratio)
    half = np.where(r < form, swept, np.maximum(rolled, swept) if start < 0 else rolled)
    relief = 0.06 * np.clip((form - r) / (form - reach), 0.0, 1.0) ** 1.5
    half = half + (BACKLASH / 2 + relief) / pitch
    x, y = r * np.cos(half), r * np.sin(half)

    # The flank leaves the swept corner on its 45 degree tangent, down to the root circle.
    first = np.argmax(np.diff(y) < np.diff(x))
    offset = x[first] - y[first]
    foot = (offset + sqrt(2 * root**2 - offset**2)) / 2
    x, y = np.r_[foot, x[first:]], np.r_[foot - offset, y[first:]]
    stations = np.linspace(foot, x[-1], 36)
    return Gap(teeth, root, tip, stations, np.interp(stations, x, y))


def tooth_loads(gap, height, crest, tip_height, notch):
    """Stress on each cut, tip deflection, and the volume of the teeth with their rim.

    The top is flat at `height` out to `crest` along each tooth, then falls to `tip_height`.
    Over each gap the shroud is notched back to radius `notch`.
    """
    sector = pi / gap.teeth
    step = (gap.tip - gap.root) / 80
    x = gap.root + step * np.r_[0.0, np.arange(80) + 0.5]
    lever = gap.tip - x
    flank = np.interp(x, *rotated(gap.x, gap.y, sector))
    flank = np.minimum(flank, np.sqrt(gap.tip**2 - x**2))
    apex, shoulder = rotated(notch, 0.0, sector), rotated(*gap.shoulder, sector)
    shroud = np.interp(x, *zip(apex, shoulder, strict=False), right=0.0)
    shroud = np.maximum(np.minimum(shroud, x * tan(sector)), flank)

    area = modulus = inertia = 0.0
    for inner, outer, roofed in ((0 * x, flank, False), (flank, shroud, True)):
        y = inner + (outer - inner) * midpoints(24)[:, None]
        depth = np.interp(x, (crest, gap.tip), (height, tip_height)) + np.zeros_like(y)
        if roofed:
            along, across = rotated(x, y, sector)
            depth -= ROOF_START + ROOF_PITCH * (np.interp(along, gap.x, gap.y) - across)
        strip = np.maximum(depth, 0.0) * (outer - inner) / 24
        area += (2 * strip).sum(0)
        modulus += (4 / 3 * y * strip).sum(0)
        inertia += (2 * y**2 * strip).sum(0)

    bending = step * (LOAD * lever**2 / (YOUNG * inertia))[1:].sum()
    rim = gap.teeth * gap.root**2 * tan(sector) - pi * (gap.root - RIM_WIDTH) ** 2
    volume = gap.teeth * step * area[1:].sum() + rim * height
    return LOAD * lever / modulus, bending, volume


def web_profile(gap, hub, scale):
    """Radii and heights of the web. It thins as 1/r², the lightest way to resist twist."""
    plateau = max(hub, scale * hub)
    radii = np.linspace(min(plateau, gap.root - RIM_WIDTH - 1.0), gap.root - RIM_WIDTH, 6)
    heights = np.clip(HUB_HEIGHT * (scale * hub / radii) ** 2, MIN_WEB, HUB_HEIGHT)
    heights[0] = HUB_HEIGHT
    return radii, heights


def web_loads(gap, hub, radii, heights):
    """Twist of the wheel at the tooth tips, and the volume of the web."""
    step = (radii[-1] - hub) / 100
    r = hub + (radii[-1] - hub) * midpoints(100)
    w = np.interp(r, radii, heights)
    rim = (radii[-1] ** -2 - gap.root**-2) / (2 * HUB_HEIGHT)
    twist = LOAD * gap.tip**2 / (2 * pi * SHEAR) * (step * (1 / (r**3 * w)).sum() + rim)
    return twist, step * (2 * pi * r * w).sum()


def lightest(gap, hub):
    """The lightest (height, crest, tip height, notch, web scale) that bears the load."""

    def volume(size):
        web = web_loads(gap, hub, *web_profile(gap, hub, size[4]))[1]
        return (tooth_loads(gap, *size[:4])[2] + web) / 1000

    def margins(size):
        height, crest, tip_height, notch, scale = size
        stress, bending, _ = tooth_loads(gap, *size[:4])
        twist = web_loads(gap, hub, *web_profile(gap, hub, scale))[0]
        ridge = ROOF_START + ROOF_PITCH * np.interp(notch, gap.x, gap.y)
        apex = notch * cos(pi / gap.teeth)
        edge = np.interp(apex, (crest, gap.tip), (height, tip_height)) - ridge
        return np.r_[
            1 - stress / MAX_STRESS,
            1 - (bending + twist) / MAX_GIVE,
            edge - SHROUD_EDGE,
            apex - crest - 0.3,
            height - tip_height - 0.5,
        ]

    bounds = (
        (HUB_HEIGHT + 0.5, MAX_HEIGHT),
        (gap.root + 0.3, gap.tip - 1.0),
        (ROOF_START + SHROUD_EDGE, MAX_HEIGHT),
        (gap.root + 1.5, gap.shoulder[0] - 0.3),
        (0.6, 1.8),
    )
    guess = (13.0, gap.root + 1.5, 9.0, gap.root + 3.0, 1.05)
    best = minimize(
        volume, guess, method="SLSQP", bounds=bounds, constraints={"type": "ineq", "fun": margins}
    ).x
    if margins(best).min() < -0.003:
        reject("these teeth cannot bear the load: use more of them", param="teeth")
    return [float(value) for value in best]


def closed_face(curve, corners):
    """The face bounded by `curve` and by straight lines through `corners` back to its start."""
    path = [curve @ 1, *corners, curve @ 0]
    return Face(Wire([curve, *(Edge.make_line(a, b) for a, b in pairwise(path))]))


def gap_cutter(gap, notch):
    """One gap: upright past the mate, gabled above it, and notched through the shroud."""
    points = np.c_[gap.x, gap.y]
    overrun = np.arange(1, 3)[:, None]
    before = points[0] + overrun[::-1] * (points[0] - points[1])
    after = points[-1] + overrun * (points[-1] - points[-2])
    flank = Edge.make_spline([tuple(point) for point in np.r_[before, points, after].tolist()])
    near, far = float(before[0, 0]), gap.tip + 1.0
    corners = [(far, float(after[-1, 1]) + 1.0), (far, -40), (near, -40)]
    side = Pos(Z=-1) * closed_face(flank, corners)
    rise = MAX_HEIGHT + 2

    upright = Solid.extrude(side, (0, 0, rise))
    upright = upright & upright.mirror(Plane.XZ)
    upright -= Cylinder(gap.root, 3 * rise, rotation=(0, 0, 180))

    # The eaves climb slightly outward, so the shroud starts from the rim.
    eaves = side.rotate(Axis((near, 0, -1), (0, 1, 0)), -0.1)
    eaves = Pos(Y=(ROOF_START + 1) / ROOF_PITCH) * eaves
    gable = Solid.extrude(eaves, (0, -rise / ROOF_PITCH, rise))
    gable = gable & gable.mirror(Plane.XZ)

    x, y = (float(value) for value in gap.shoulder)
    x, y = notch + 6 * (x - notch), 6 * y
    vee = Face(Wire.make_polygon([(notch, 0, -2), (x, -y, -2), (x, y, -2)]))
    return upright & (gable + Solid.extrude(vee, (0, 0, rise + 2)))


def slope_cutter(gap, height, crest, tip_height):
    """The wedge that slopes the top of a tooth on +X from its crest down to its tip."""
    fall = (height - tip_height) / (gap.tip - crest)
    near, far = crest - 0.2, gap.tip + 0.5
    top, bottom = height + 0.2 * fall, tip_height - 0.5 * fall
    half = gap.tip * tan(pi / gap.teeth) + 0.5
    corners = [(near, -half, top), (far, -half, bottom), (far, -half, top)]
    return Solid.extrude(Face(Wire.make_polygon(corners)), (0, 2 * half, 0))


@part
def spur_gear(teeth=13, centre_distance=62.77):
    """Replacement gear for a 37-tooth mate, keyed to its shaft.

    teeth: how many teeth the gear has
    centre_distance: how far apart the two shafts are
    """
    module = measured("mate_diameter") / (MATE_TEETH + 2)
    shaft = measured("shaft_diameter") / 2
    key_side = measured("key_width") / 2
    key_top = shaft + measured("key_height")
    standard = module * (MATE_TEETH + teeth) / 2
    if teeth < 11:
        reject("under 11 teeth there is no room between hub and rim", param="teeth")
    if not -0.25 <= centre_distance - standard <= 1.15:
        reject(
            f"{teeth} teeth need shafts {standard - 0.2:.2f} to {standard + 1.1:.2f} apart",
            param="centre_distance",
        )

    gap = tooth_gap(teeth, centre_distance, module)
    hub = shaft + HUB_WALL
    height, crest, tip_height, notch, scale = lightest(gap, hub)
    radii, heights = web_profile(gap, hub, scale)

    # A round boss carries the hub's wall around the key, unless the web all but covers it.
    boss_centre = shaft - 0.5
    boss_radius = hypot(key_top - boss_centre, key_side) + HUB_WALL
    boss_reach = boss_centre + boss_radius
    if radii[0] > boss_reach - 0.35:
        radii[0] = max(radii[0], boss_reach + 0.01)

    section = [
        (0, 0),
        (gap.tip, 0),
        (gap.tip, height),
        (radii[-1], height),
        *zip(radii[::-1], heights[::-1], strict=False),
        (0, HUB_HEIGHT),
    ]
    blank = Face(Wire.make_polygon([(float(r), 0, float(z)) for r, z in section]))
    body = Solid.revolve(blank, 360, Axis.Z)

    if radii[0] < boss_reach:
        body += Pos(boss_centre, 0, HUB_HEIGHT / 2) * Cylinder(
            boss_radius, HUB_HEIGHT, rotation=(0, 0, 180)
        )

    slope = slope_cutter(gap, height, crest, tip_height)
    body -= [slope.rotate(Axis.Z, 360 * (index + 0.5) / teeth) for index in range(teeth)]
    cutter = gap_cutter(gap, notch)
    body -= [cutter.rotate(Axis.Z, 360 * index / teeth) for index in range(teeth)]

    keyway = key_top + BORE_GAP
    body -= Cylinder(shaft + BORE_GAP, 3 * MAX_HEIGHT)
    body -= Pos(X=keyway / 2) * Box(keyway, 2 * (key_side + BORE_GAP), 3 * MAX_HEIGHT)
    return body
