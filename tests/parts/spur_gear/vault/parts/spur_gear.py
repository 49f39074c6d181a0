"""A replacement spur gear whose teeth flare together above the mate, for strength."""

from dataclasses import dataclass
from math import acos, cos, hypot, pi, radians, sin, sqrt, tan

import numpy as np
from build123d import Align, Axis, Box, Cylinder, Edge, Face, Plane, Pos, Rot, Solid, Wire
from nurb import measured, part, reject
from scipy.optimize import minimize

# The mate
MATE_TEETH = 31
PRESSURE_ANGLE = radians(21.75)
MATE_TIP = measured("mate_diameter") / 2
MODULE = 2 * MATE_TIP / (MATE_TEETH + 2)
MATE_BASE = MODULE * MATE_TEETH / 2 * cos(PRESSURE_ANGLE)

# The mesh
BACKLASH = 0.18
CONTACT_RATIO = 1.286
CONTACT_PLAY = 0.015  # an undercut this shallow still counts as driving flank
CLEARANCE = 0.355
FILLET_RISE = 0.1  # the root fillet ends this far above the mate's deepest reach
FOOT_RELIEF = 0.015  # extra depth where the mate's corner passes the fillet

# The body
BORE_GAP = 0.24
HUB_WALL = 1.91
HUB_HEIGHT = 9.41
KEY_BOSS_OFFSET = 3.3
WEB_RANGE = (1.62, 9.0)
WEB_NODES = 4
RIM_WIDTH = 2.51
FACE_HEIGHT = 7.05
MAX_HEIGHT = 15.78

# Above the mate each flank leans over its gap: (outwards, across) per unit of height.
FLARE_START = 7.52
FLARE = 0.995 * np.array([sin(radians(30)), -cos(radians(30))])

# The load, in N, MPa and mm
LOAD = 488.0
MAX_STRESS = 33.35
MAX_GIVE = 0.0726
YOUNG_MODULUS = 3100.0
SHEAR_MODULUS = 1148.0
TWIST_FROM = 6.25
TWIST_HEIGHT = 9.4


def involute(angle):
    return np.tan(angle) - angle


@dataclass
class Mesh:
    """The tooth that runs with the mate. Angles are measured from the middle of a gap."""

    teeth: int
    distance: float

    def __post_init__(self):
        self.ratio = MATE_TEETH / self.teeth
        self.pitch = MODULE * self.teeth / 2
        self.base = self.pitch * cos(PRESSURE_ANGLE)
        self.working_angle = acos((self.base + MATE_BASE) / self.distance)
        self.play = BACKLASH / 2 / self.pitch
        self.root = self.distance - MATE_TIP - CLEARANCE
        self.fillet = self.distance - MATE_TIP + FILLET_RISE

        start = self.distance * sin(self.working_angle) - sqrt(MATE_TIP**2 - MATE_BASE**2)
        self.form = hypot(self.base, start)
        if start < 0:
            # The mate's tip corner undercuts the foot of the involute.
            radii = np.linspace(self.base, self.form, 2000)
            undercut = (self.corner_path(radii) - self.flank(radii)) * self.pitch
            self.form = float(radii[np.argmax(undercut <= 0)])
            start = sqrt(radii[np.argmax(undercut <= CONTACT_PLAY)] ** 2 - self.base**2)
        self.tip = hypot(self.base, start + CONTACT_RATIO * 2 * pi * self.base / self.teeth)

    def mate_half_angle(self, angle):
        """Half a mate's tooth where it has this pressure angle, as a turn of the gear."""
        return (pi / 2 / MATE_TEETH + involute(PRESSURE_ANGLE) - involute(angle)) * self.ratio

    def flank(self, radius):
        """The involute that drives."""
        roll = involute(np.arccos(self.base / radius)) - involute(self.working_angle)
        return self.mate_half_angle(self.working_angle) + roll + self.play

    def corner_path(self, radius):
        """The trochoid that the mate's tip corner sweeps below the involute."""
        span = self.distance
        at_mate = np.arccos((span**2 + MATE_TIP**2 - radius**2) / (2 * span * MATE_TIP))
        at_gear = np.arcsin(MATE_TIP * np.sin(at_mate) / radius)
        corner = self.mate_half_angle(acos(MATE_BASE / MATE_TIP))
        return corner + np.abs(at_gear - at_mate * self.ratio) + self.play

    def wall(self):
        """One wall of a gap on +X, as (x, y) rows from the root to just past the tip."""
        steps = np.linspace(0, 1, 25)
        foot = self.fillet + (self.form - self.fillet) * steps[:-1] ** 1.8
        flank = self.form + (self.tip + 0.2 - self.form) * steps**1.4
        angles = np.append(self.corner_path(foot), self.flank(flank))
        radii = np.append(foot - FOOT_RELIEF * (1 - steps[:-1]) ** 2, flank)
        points = np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])

        depth, width = points[0] - (self.root, 0)
        radius = (depth**2 + width**2) / (2 * depth)
        turn = np.linspace(0, acos(1 - depth / radius), 12)[:-1]
        fillet = np.column_stack([self.root + radius * (1 - np.cos(turn)), radius * np.sin(turn)])
        return np.vstack([fillet, points])


class Wheel:
    """The turned blank that the gaps are cut from, sized for the load.

    A design is (top, knee, shoulder, edge, *web). The blank is flat at `top` from the rim
    out to the radius `knee`, then falls through `shoulder` to `edge` at the tips.
    """

    LAYER = 0.04

    def __init__(self, mesh, hub):
        self.mesh = mesh
        self.hub = hub
        self.rim = mesh.root - RIM_WIDTH
        self.web_radii = np.linspace(hub, self.rim, WEB_NODES)
        self.cuts = mesh.root + (mesh.tip - mesh.root) * np.linspace(0, 1, 90) ** 1.5
        self.levels = np.arange(FACE_HEIGHT + self.LAYER / 2, MAX_HEIGHT + 0.1, self.LAYER)
        wall = mesh.wall()
        self.face_width = self.tooth_width(wall)
        rises = np.maximum(self.levels - FLARE_START, 0)
        self.widths = np.array([self.tooth_width(wall + rise * FLARE) for rise in rises])

    def tooth_width(self, wall):
        """The width at each cut of the tooth that this wall bounds."""
        half_pitch = pi / self.mesh.teeth
        along = wall @ (cos(half_pitch), sin(half_pitch))
        across = wall @ (sin(half_pitch), -cos(half_pitch))
        return 2 * np.minimum(np.interp(self.cuts, along, across), self.cuts * tan(half_pitch))

    def slope(self, design):
        """The top of the teeth as (radii, heights), from the tips inwards."""
        top, knee, shoulder, edge = design[:4]
        return (self.mesh.tip, (self.mesh.tip + knee) / 2, knee), (edge, shoulder, top)

    def integral(self, design, power):
        """The integral of a cut's width to this power over its height, for each cut."""
        radii, heights = self.slope(design)
        reach = np.interp(self.levels, heights, radii)[:, None]
        chords = 2 * np.sqrt(np.maximum(reach**2 - self.cuts**2, 0))
        depths = np.clip(design[0] - self.levels + self.LAYER / 2, 0, self.LAYER)
        upper = depths @ np.minimum(self.widths, chords) ** power
        return FACE_HEIGHT * self.face_width**power + upper

    def web(self, design):
        radii = np.linspace(TWIST_FROM, self.rim, 120)
        return radii, np.interp(radii, self.web_radii, design[4:])

    def volume(self, design):
        """The volume outside the hub, closely enough to rank designs."""
        radii, heights = self.web(design)
        web = np.trapezoid(2 * pi * radii * heights, radii)
        inside_root = self.mesh.teeth * tan(pi / self.mesh.teeth) * self.mesh.root**2
        rim = (inside_root - pi * self.rim**2) * design[0]
        return web + rim + self.mesh.teeth * np.trapezoid(self.integral(design, 1), self.cuts)

    def margins(self, design):
        """The spare strength at each cut and the spare stiffness, as fractions."""
        tip, root = self.mesh.tip, self.mesh.root
        arm = tip - self.cuts
        stress = 6 * LOAD * arm / self.integral(design, 2)
        flex = 12 * LOAD * arm**2 / (YOUNG_MODULUS * self.integral(design, 3))
        radii, heights = self.web(design)
        twist = np.trapezoid(1 / (radii**3 * heights), radii)
        twist += (self.rim**-2 - root**-2) / (2 * TWIST_HEIGHT)
        give = np.trapezoid(flex, self.cuts) + twist * LOAD * tip**2 / (2 * pi * SHEAR_MODULUS)
        return 1 - np.append(stress / MAX_STRESS, give / MAX_GIVE)

    def lightest(self):
        root = self.mesh.root
        bounds = [(HUB_HEIGHT, MAX_HEIGHT), (root + 0.3, root + 2.5)]
        bounds += [(FLARE_START + 1, MAX_HEIGHT), (FLARE_START + 0.3, MAX_HEIGHT)]
        result = minimize(
            lambda design: self.volume(design) / 1000,
            [15.0, root + 1.2, 12.5, 9.0] + [5.0] * WEB_NODES,
            method="SLSQP",
            bounds=bounds + [WEB_RANGE] * WEB_NODES,
            constraints=[
                {"type": "ineq", "fun": self.margins},
                {"type": "ineq", "fun": lambda design: -np.diff(design[[0, 2, 3]]) - 0.5},
            ],
            options={"eps": 1e-3, "ftol": 1e-5, "maxiter": 80},
        )
        if self.margins(result.x).min() < -0.002:
            reject("no gear this small carries the load: use more teeth", param="teeth")
        return result.x

    def solid(self):
        design = self.lightest()
        profile = [
            (0, 0),
            (self.mesh.tip, 0),
            *zip(*self.slope(design), strict=False),
            (self.rim, design[0]),
        ]
        profile += list(zip(self.web_radii, design[4:].round(3), strict=False))[::-1]
        profile += [(self.hub, HUB_HEIGHT), (0, HUB_HEIGHT)]
        section = Face(Wire.make_polygon([(r, 0, z) for r, z in profile]))
        return Solid.revolve(section, 360, Axis.Z)


def gap(mesh):
    """The space between two teeth, on +X: upright past the mate, then roofed at 45 degrees."""
    points = [(x, y, FLARE_START) for x, y in mesh.wall()]
    far = mesh.tip + 1
    outside = [points[-1], (far, points[-1][1], FLARE_START), (far, 0, FLARE_START), points[0]]
    half = Face(Wire([Edge.make_spline(points), *Wire.make_polygon(outside, close=False).edges()]))
    upright = Solid.extrude(half, (0, 0, -FLARE_START - 1))
    leaning = Solid.extrude(half, (*(FLARE * 6), 6))
    side = upright + (leaning & Pos(0, 50, 0) * Box(100, 100, 100))
    return side + side.mirror(Plane.XZ)


@part
def spur_gear(teeth=13, centre_distance=57.35):
    """A spur gear for the surviving 31-tooth mate, on a keyed shaft.

    teeth: how many teeth the gear has
    centre_distance: how far apart the two shafts are
    """
    standard = MODULE * (teeth + MATE_TEETH) / 2
    if teeth < 11:
        reject("the rim leaves no room for the hub: use 11 teeth or more", param="teeth")
    if not -0.35 <= centre_distance - standard <= 1.1:
        reject(
            f"{teeth} teeth need shafts {standard - 0.3:.2f} to {standard + 1.05:.2f} apart",
            param="centre_distance",
        )
    mesh = Mesh(teeth, centre_distance)

    shaft = measured("shaft_diameter") / 2
    key_top = shaft + measured("key_height")
    key_width = measured("key_width")
    on_bed = (Align.CENTER, Align.CENTER, Align.MIN)

    blank = Wheel(mesh, shaft + HUB_WALL).solid()
    boss_radius = hypot(key_top - KEY_BOSS_OFFSET, key_width / 2) + HUB_WALL
    boss = Cylinder(boss_radius, HUB_HEIGHT, align=on_bed)
    blank += Pos(KEY_BOSS_OFFSET, 0, 0) * Rot(0, 0, 180) * boss

    bore = Cylinder(shaft + BORE_GAP, MAX_HEIGHT, align=on_bed)
    keyway = Box(
        key_top + BORE_GAP,
        key_width + 2 * BORE_GAP,
        MAX_HEIGHT,
        align=(Align.MIN, Align.CENTER, Align.MIN),
    )
    cutter = gap(mesh)
    gaps = [Rot(0, 0, 360 * (index + 0.5) / teeth) * cutter for index in range(teeth)]
    return blank - bore - keyway - gaps
