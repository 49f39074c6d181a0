"""Replacement spur gear: involute teeth, tied together by a shroud above the mate."""

from itertools import product

import numpy as np
from build123d import (
    Axis,
    Circle,
    Edge,
    Face,
    Plane,
    Pos,
    Rectangle,
    Rot,
    Wire,
    extrude,
    revolve,
)
from nurb import measured, part, reject

MATE_TEETH = 37
PRESSURE_ANGLE = np.radians(21.0)
MODULE = measured("mate_diameter") / (MATE_TEETH + 2)
MATE_TIP = MODULE * (MATE_TEETH / 2 + 1)
MATE_ROOT = MODULE * (MATE_TEETH / 2 - 1.25)
MATE_BASE = MODULE * MATE_TEETH / 2 * np.cos(PRESSURE_ANGLE)

BACKLASH = 0.21
CONTACT_RATIO = 1.25
CLEARANCE = 0.525
OVERRUN = 0.2  # the flanks run on past the tips, so the gaps cut cleanly
FILLET_RISE = 0.15  # how far past the mate's deepest reach the root arc meets the flank

MIN_TIP_HEIGHT = 5.52  # just over the 5.5 face
SHROUD_UNDERSIDE = 6.26  # just over the 6.25 the mate can reach
GABLE_SLOPE = 1.01  # rise over run of the roof of each gap, so it prints unsupported
MAX_HEIGHT = 13.9
LAYER = 0.02  # step of the section integrals
RIM_WIDTH = 2.21
MIN_WEB = 1.55

BORE_FIT = 0.16
HUB_WALL = 1.91
HUB_HEIGHT = 10.0
TWIST_START = 5.75

LOAD = 454.0
MAX_STRESS = 35.5 * 0.995
MAX_GIVE = 0.0975 * 0.985
YOUNGS_MODULUS = 2750.0
SHEAR_MODULUS = 1019.0


def involute(angle):
    return np.tan(angle) - angle


def polar(radius, angle):
    return (float(radius * np.cos(angle)), float(radius * np.sin(angle)), 0.0)


class Tooth:
    """The thickest tooth the mate leaves room for, less the backlash, centred on +X."""

    def __init__(self, teeth, centres):
        self.teeth = teeth
        self.centres = centres
        self.half_pitch = np.pi / teeth
        pitch = MODULE * teeth / 2
        self.base = pitch * np.cos(PRESSURE_ANGLE)
        self.play = BACKLASH / 2 / pitch
        self.working_angle = np.arccos((self.base + MATE_BASE) / centres)

        # Distances along the line of action, from the gear's base circle.
        start = centres * np.sin(self.working_angle) - np.sqrt(MATE_TIP**2 - MATE_BASE**2)
        end = max(start, 0.0) + CONTACT_RATIO * 2 * self.half_pitch * self.base
        if start < 0:  # undercut: the involute begins where the mate's corner leaves it
            rolls = np.linspace(0.0, -start, 400)
            radii = np.hypot(self.base, rolls)
            start = rolls[np.argmax(self.corner_angle(radii) >= self.involute_angle(radii))]

        self.root = centres - MATE_TIP - CLEARANCE
        self.tip = float(np.hypot(self.base, end))
        upper = np.hypot(self.base, np.linspace(start, end + OVERRUN, 24))
        foot = self.root + CLEARANCE + FILLET_RISE
        lower = foot + (upper[0] - foot) * np.linspace(0.0, 1.0, 16) ** 1.5
        upper_angles = self.involute_angle(upper)
        lower_angles = np.append(self.corner_angle(lower[:-1]), upper_angles[0])
        self.lower = list(zip(lower, lower_angles, strict=False))
        self.upper = list(zip(upper, upper_angles, strict=False))

    def involute_angle(self, radius):
        """Half the tooth's angle on the involute that meshes with the mate's flank."""
        shift = involute(self.working_angle) - involute(PRESSURE_ANGLE)
        at_base = self.half_pitch / 2 + involute(PRESSURE_ANGLE)
        at_base += shift * (1 + MATE_TEETH / self.teeth)
        return at_base - involute(np.arccos(self.base / radius)) - self.play

    def corner_angle(self, radius):
        """Half the tooth's angle on the path of the mate's tip corner."""
        ratio = MATE_TEETH / self.teeth
        land = np.pi / (2 * MATE_TEETH) + involute(PRESSURE_ANGLE)
        land -= involute(np.arccos(MATE_BASE / MATE_TIP))
        turn = np.arccos(
            (self.centres**2 + MATE_TIP**2 - radius**2) / (2 * self.centres * MATE_TIP)
        )
        bearing = np.arcsin(MATE_TIP * np.sin(turn) / radius)
        return self.half_pitch - land * ratio - np.abs(bearing - turn * ratio) - self.play

    def gap_side(self):
        """Points (along, across) on one side of a gap centred on +X: root arc, then flank."""
        flank = [polar(r, self.half_pitch - a)[:2] for r, a in self.lower + self.upper[1:]]
        depth, half = flank[0][0] - self.root, flank[0][1]
        radius = (depth**2 + half**2) / (2 * depth)
        across = np.linspace(0.0, half, 12, endpoint=False)
        along = self.root + radius - np.sqrt(radius**2 - across**2)
        return np.column_stack([along, across]), np.array(flank)

    def eaves(self):
        """A smooth curve (along, across) just inside the tooth, where the gap's roof starts."""
        arc, flank = self.gap_side()
        along = np.linspace(flank[0, 0], flank[-1, 0], 40)
        curve = np.poly1d(np.polyfit(along, np.interp(along, *flank.T), 3))
        side = np.vstack([arc, flank])
        curve += np.max(side[:, 1] - curve(side[:, 0])) + 0.015
        along = np.linspace(self.root - 0.2, self.tip + 2 * OVERRUN, 20)
        return np.column_stack([along, curve(along)])

    def widths(self, x, z):
        """The tooth's width on each cut `x` along its centreline, at each height `z`."""
        sin, cos = np.sin(self.half_pitch), np.cos(self.half_pitch)

        def width(along, across):
            return 2 * np.interp(x, along * cos + across * sin, along * sin - across * cos)

        table = np.tile(width(*np.vstack(self.gap_side()).T), (len(z), 1))
        along, across = self.eaves().T
        for row, rise in zip(table, z - SHROUD_UNDERSIDE, strict=False):
            if rise > 0:
                roofed = width(along, np.maximum(across - rise / GABLE_SLOPE, 0.0))
                row[:] = np.minimum(np.maximum(row, roofed), 2 * x * sin / cos)
        return table.T

    def gable(self):
        """The space under the roof of a gap centred on +X."""
        z = -1.0
        drop = SHROUD_UNDERSIDE - z
        eaves = [(x, y + drop / GABLE_SLOPE, z) for x, y in self.eaves().tolist()]
        back = [eaves[-1], (eaves[-1][0], -8, z), (eaves[0][0], -8, z), eaves[0]]
        floor = Face(Wire([Edge.make_spline(eaves), *Wire.make_polygon(back, close=False).edges()]))
        leaning = extrude(floor, 24, dir=(0, -1, GABLE_SLOPE))
        return leaning & leaning.mirror(Plane.XZ)

    def gap(self):
        """The space between two teeth, centred on +X, up to its roof."""

        def point(radius, angle, side):
            return polar(radius, side * (self.half_pitch - angle))

        edges = [
            Edge.make_spline([point(r, a, side) for r, a in curve])
            for side, curve in product((-1, 1), (self.lower, self.upper))
        ]
        for corner, middle in ((self.lower[0], self.root), (self.upper[-1], self.upper[-1][0])):
            arc = point(*corner, -1), polar(middle, 0), point(*corner, 1)
            edges.append(Edge.make_three_point_arc(*arc))
        prism = extrude(Face(Wire(edges)), MAX_HEIGHT, dir=(0, 0, 1))
        return (Pos(0, 0, -0.5) * prism) & self.gable()


def tooth_tops(tooth):
    """Yield (height, shoulder, tip_height, give, volume) for each top that is strong enough.

    The top is flat out to the shoulder, then slopes down to the tips.
    """
    depth = tooth.tip - tooth.root
    x = np.linspace(tooth.root, tooth.tip, 81)[:-1]
    dx = np.full(80, depth / 80)
    dx[0] /= 2
    lever = tooth.tip - x
    z = np.arange(LAYER / 2, MAX_HEIGHT, LAYER)
    table = tooth.widths(x, z)
    shoulders = tooth.root + depth * np.linspace(0.25, 0.7, 10)
    for shoulder, tip_height in product(shoulders, (MIN_TIP_HEIGHT, 7.0, 8.0)):
        for height in np.arange(MAX_HEIGHT, 9.0, -5 * LAYER):
            reach = np.interp(z, [tip_height, height], [tooth.tip, shoulder], right=0)
            width = np.minimum(table, 2 * np.sqrt(np.maximum(reach**2 - x[:, None] ** 2, 0)))
            square = width * width
            if np.max(LOAD * lever / (square.sum(axis=1) * LAYER / 6)) > MAX_STRESS:
                break
            inertia = (square * width).sum(axis=1) * LAYER / 12
            give = LOAD * lever**2 / (YOUNGS_MODULUS * inertia) @ dx
            yield height, shoulder, tip_height, give, tooth.teeth * width.sum(axis=1) @ dx * LAYER


def wheel_section(tooth, hub, height, allowed_twist):
    """The lightest (volume, section) from axis to rim within `allowed_twist`, or None."""
    rim = tooth.root - RIM_WIDTH
    knots = np.linspace(hub, rim, 5 if rim - hub > 3 else 3)
    r = np.linspace(TWIST_START, tooth.root, 400)
    dr = r[1] - r[0]
    thickest = min(height, HUB_HEIGHT) - 0.3

    def evaluate(scale):
        # A web that thins as 1/r^2 buys the most twist stiffness for its volume.
        web = np.clip(scale / knots**2, MIN_WEB, thickest)
        top = np.select([r < hub, r > rim], [HUB_HEIGHT, height], np.interp(r, knots, web))
        twist = np.sum(dr / (r**3 * np.minimum(top, HUB_HEIGHT)))
        twist *= LOAD * tooth.tip**2 / (2 * np.pi * SHEAR_MODULUS)
        return twist, np.sum(2 * np.pi * r * top) * dr, web

    low, high = 0.0, thickest * rim**2
    if evaluate(high)[0] > allowed_twist:
        return None
    for _ in range(16):
        middle = (low + high) / 2
        low, high = (middle, high) if evaluate(middle)[0] > allowed_twist else (low, middle)
    _, volume, web = evaluate(high)
    return volume, [
        (0, HUB_HEIGHT),
        (hub, HUB_HEIGHT),
        *zip(knots, web, strict=False),
        (rim, height),
    ]


def lightest_section(tooth, hub):
    """The radial section, as (radius, height) corners, of the lightest gear that bears the load."""
    options = []
    corners = tooth.root**2 * (tooth.teeth * np.tan(tooth.half_pitch) - np.pi)
    for height, shoulder, tip_height, give, volume in tooth_tops(tooth):
        wheel = wheel_section(tooth, hub, height, MAX_GIVE - give)
        if wheel:
            section = [*wheel[1], (shoulder, height), (tooth.tip, tip_height)]
            options.append((volume + wheel[0] + corners * height, section))
    if not options:
        reject("no gear of this size bears the load: use 10 to 14 teeth", param="teeth")
    return min(options)[1]


@part
def spur_gear(teeth: int = 12, centre_distance: float = 70.28):
    """A keyed spur gear that meshes with the surviving 37-tooth mate.

    teeth: how many teeth the gear has
    centre_distance: how far apart the two shafts are
    """
    standard = MODULE * (teeth + MATE_TEETH) / 2
    if not -0.35 <= centre_distance - standard <= 1.3:
        reject(
            f"{teeth} teeth need shafts {standard - 0.3:.2f} to {standard + 1.23:.2f} apart",
            param="centre_distance",
        )
    tooth = Tooth(teeth, centre_distance)
    if tooth.tip > centre_distance - MATE_ROOT - CLEARANCE:
        reject("the tips would foul the mate's root: use more teeth", param="teeth")

    shaft = measured("shaft_diameter") / 2
    key_width = measured("key_width")
    key_top = shaft + measured("key_height")
    hub = float(np.hypot(key_top, key_width / 2)) + HUB_WALL
    section = lightest_section(tooth, hub)

    points = [(0, 0), *section, (tooth.tip, 0)]
    blank = revolve(Face(Wire.make_polygon([(r, 0, z) for r, z in points])), Axis.Z)

    gap = tooth.gap()
    gaps = [Rot(0, 0, (index + 0.5) * 360 / teeth) * gap for index in range(teeth)]

    depth = key_top + BORE_FIT
    keyway = Pos(depth / 2, 0) * Rectangle(depth, key_width + 2 * BORE_FIT)
    bore = extrude(Circle(shaft + BORE_FIT) + keyway, MAX_HEIGHT, both=True)
    return blank - [bore, *gaps]
