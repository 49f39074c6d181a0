import math
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from nurb import (
    Axis,
    Circle,
    Edge,
    Face,
    Part,
    Plane,
    Polygon,
    Pos,
    Rectangle,
    Shell,
    Solid,
    Wire,
    extrude,
    measured,
    part,
    reject,
    revolve,
)

TEETH = 13
MATE_TEETH = 37
PRESSURE_ANGLE = 20.0
CLOSER = 0.2
FURTHER = 1.1
LEAST_BACKLASH = 0.16
LAG = 0.03
CONTACT_RATIO = 1.2
CLEARANCE = 0.45
FACE = 6.0
MATE_TOP = 6.6
LOAD = 380.0
STRESS = 30.0
RIM = 2.4
WEB = 1.4
MODULUS = 2400.0
SHEAR_MODULUS = 889.0
GIVE = 0.08
ROOM = 14.6
LOOSE = 0.25
HUB_WALL = 2.2
HUB_LENGTH = 9.0
STRAY = 0.006
FOOT = 0.06
SPARE = 1.002
FLARE = 0.99
EDGE = 1.1
CENTRES = measured("centre_distance")
MODULE = measured("mate_diameter") / (MATE_TEETH + 2)
SHAFT = measured("shaft_diameter") / 2
KEY_TOP = SHAFT + measured("key_height")
KEY_WIDTH = measured("key_width")


def centre_of(a: complex, b: complex, c: complex) -> complex:
    bend = (c - a) / (b - a)
    return a + (b - a) * (bend - abs(bend) ** 2) / (2j * bend.imag)


def in_arcs(points: np.ndarray, within: float) -> list[np.ndarray]:
    """Three points of each arc along a curve. Arcs build far faster than splines."""
    half = len(points) // 2
    ends = points[[0, half, -1]]
    centre = centre_of(*ends)
    if np.abs(np.abs(points - centre) - abs(ends[0] - centre)).max() <= within:
        return [ends]
    return in_arcs(points[: half + 1], within) + in_arcs(points[half:], within)


class Profile:
    """A flank, as complex points about a tooth that lies along +X."""

    def __init__(self, teeth: int, centres: float) -> None:
        self.teeth, self.centres = teeth, centres
        shrink = math.cos(math.radians(PRESSURE_ANGLE))
        base = self.base = MODULE * teeth / 2 * shrink
        self.mate_tip = MODULE * (MATE_TEETH / 2 + 1)
        self.root = centres - self.mate_tip - CLEARANCE
        self.thinning = (LEAST_BACKLASH + 2 * STRAY) / (MODULE * teeth)
        mate_base = base * MATE_TEETH / teeth
        self.working = math.acos((base + mate_base) / centres)
        self.mate_land = self.mate_half(math.acos(mate_base / self.mate_tip))
        first = centres * math.sin(self.working) - math.sqrt(self.mate_tip**2 - mate_base**2)

        # Where the mate's tip undercuts the involute, contact starts later.
        rolls = np.linspace(max(first, 0), 2 * MODULE + abs(first), 2000)
        radii = np.hypot(base, rolls)
        cut = np.angle(self.involute(radii) / self.trochoid(radii)) * MODULE * teeth / 2
        join = rolls[cut > 1e-6].max(initial=rolls[0])
        start = rolls[cut > LAG - STRAY].max(initial=rolls[0])
        end = start + CONTACT_RATIO * math.pi * MODULE * shrink
        self.tip = math.hypot(base, end)
        self.flank = self.involute(np.hypot(base, np.linspace(join, end, 129)))
        reach = centres - self.mate_tip
        rise = np.linspace(math.sqrt(FOOT * MODULE), math.sqrt(abs(self.flank[0]) - reach), 129)
        self.fillet = np.append(self.trochoid(reach + rise[:-1] ** 2), self.flank[0])

    def mate_half(self, angle: float) -> float:
        """Half a tooth of the mate where it has this pressure angle, as a turn of this gear."""
        standard = math.radians(PRESSURE_ANGLE)
        lean = math.tan(standard) - standard - math.tan(angle) + angle
        return (math.pi / 2 + MATE_TEETH * lean) / self.teeth

    def involute(self, radii: np.ndarray) -> np.ndarray:
        angles = np.arccos(np.minimum(self.base / radii, 1))
        lean = math.tan(self.working) - self.working - np.tan(angles) + angles
        return self.placed(radii, self.mate_half(self.working) - lean)

    def trochoid(self, radii: np.ndarray) -> np.ndarray:
        along = (self.centres**2 + radii**2 - self.mate_tip**2) / (2 * self.centres)
        across = np.sqrt(np.maximum(radii**2 - along**2, 0))
        turned = np.arcsin(across / self.mate_tip) * MATE_TEETH / self.teeth
        return self.placed(radii, self.mate_land + np.abs(np.arctan2(across, along) - turned))

    def placed(self, radii: np.ndarray, half_gap: np.ndarray) -> np.ndarray:
        return np.asarray(radii * np.exp(1j * (math.pi / self.teeth - half_gap - self.thinning)))

    def arcs(self) -> list[np.ndarray]:
        """One tooth and the gap after it."""
        side = in_arcs(self.fillet, STRAY) + in_arcs(self.flank, STRAY)
        step = np.exp(1j * math.pi / self.teeth)
        foot, corner = self.fillet[0], self.flank[-1]
        land = np.array([corner.conj(), self.tip, corner])
        gap = np.array([foot, self.root * step, foot.conj() * step**2])
        return [*side, *np.conj(side), land, gap]

    def widths(self, along: np.ndarray) -> np.ndarray:
        gap = self.arcs()[-1]
        centre = centre_of(*gap)
        spokes = gap[:2] - centre
        bottom = centre + spokes[1] * (spokes[0] / spokes[1]) ** np.linspace(0, 1, 30)
        points = np.concatenate([bottom, self.fillet, self.flank])
        return np.asarray(2 * np.interp(along, points.real, points.imag))


class Plan(NamedTuple):
    """Each tooth is `top` tall as far as `shoulder`, and slopes down towards the face at `foot`.

    Above the mate, a collar flares out from the root circle to the radius `collar`.
    """

    volume: float
    top: float
    collar: float
    shoulder: float
    foot: float
    dish: list[tuple[float, float]]


def lightest(profile: Profile) -> Plan:
    """A taller rim costs more than it gives, so the search ends soon after the first that works."""
    along = np.linspace(profile.root, profile.tip, 200)
    widths, tops = profile.widths(along), np.arange(MATE_TOP + EDGE + 1, ROOM, 0.1).tolist()

    def at(top: float) -> list[Plan]:
        flares = np.array([0.7, 0.85, 1.0]) * FLARE * (top - MATE_TOP - EDGE)
        collars = set(np.minimum(profile.root + flares, profile.tip - 0.8).tolist())
        return [plan for collar in collars for plan in plans(profile, along, widths, top, collar)]

    found: list[Plan] = []
    for top in tops[bisect_left(tops, True, key=lambda top: bool(at(top))) :]:
        found += at(top)
        if top > min(found).top + 0.3:
            break
    return min(found)


def plans(
    profile: Profile, along: np.ndarray, widths: np.ndarray, top: float, collar: float
) -> Iterator[Plan]:
    """The best slope that is strong enough, with the lightest web that leaves it stiff enough."""
    tip, layer = profile.tip, (top - MATE_TOP) / 40
    radii = np.minimum(profile.root + FLARE * layer * (np.arange(40)[:, None] + 0.5), collar)
    chords = 2 * np.sqrt(np.maximum(radii**2 - along**2, 0))
    joined = chords.clip(widths, 2 * along * math.tan(math.pi / profile.teeth))

    # A slope that ended just short of the tip would leave a sliver.
    feet = np.r_[np.linspace(tip - 1.7, tip - 0.7, 8), tip + np.geomspace(0.1, 8, 14)]
    shoulders = np.linspace(collar + 0.05, tip - 0.2, 20)
    slopes = [(float(s), float(f)) for s in shoulders for f in feet if f > s + 0.2]
    heights = np.array([np.interp(along, slope, [top, FACE]) for slope in slopes])
    areas, squares, cubes = (
        heights * widths**power + layer * (joined**power - widths**power).sum(axis=0)
        for power in (1, 2, 3)
    )
    strong = (STRESS * squares >= SPARE * 6 * LOAD * (tip - along)).all(axis=1)
    if not strong.any():
        return
    knots, dishes, twists, wheels = webs(profile, top)
    bending = LOAD / MODULUS * np.trapezoid(12 * (tip - along) ** 2 / cubes, along)
    web = np.searchsorted(-twists, bending - GIVE)
    volumes = np.r_[wheels, np.inf][web] + profile.teeth * np.trapezoid(areas, along)
    best = np.where(strong, volumes, np.inf).argmin()
    if strong[best] and web[best] < len(dishes):
        dish = list(zip(knots.tolist(), dishes[web[best]].tolist(), strict=True))
        yield Plan(float(volumes[best]), top, collar, *slopes[best], dish)


def webs(profile: Profile, top: float) -> tuple[np.ndarray, ...]:
    """Five radii, and from the thinnest web up: its heights there, its twist and its volume."""
    hub = SHAFT + HUB_WALL
    inside = max(profile.root - RIM, hub)
    knots, radii = np.linspace(hub, inside, 5), np.linspace(hub, inside, 41)
    # A web that all but reached the top of the hub or the rim would leave slivers.
    most = HUB_LENGTH if top > HUB_LENGTH + 0.1 else min(top, HUB_LENGTH) - 0.3
    dishes = np.maximum(np.outer(np.geomspace(2, 80, 900), (hub / knots) ** 2), WEB)
    dishes[dishes > most - 0.3] = most
    heights = dishes @ np.array([np.interp(radii, knots, each) for each in np.eye(5)])
    rim = (inside**-2 - profile.root**-2) / (2 * min(top, HUB_LENGTH))
    twists = rim + np.trapezoid(1 / (radii**3 * heights), radii)
    volumes = np.trapezoid(math.tau * radii * heights, radii)
    volumes += math.pi * (profile.root**2 - inside**2) * top
    return knots, dishes, twists * LOAD * profile.tip**2 / (math.tau * SHEAR_MODULUS), volumes


def tooth_faces(
    profile: Profile, top: float, collar: float, shoulder: float, foot: float
) -> list[Face]:
    """The outside of one tooth and one gap, without the level faces that all teeth share."""
    arcs = profile.arcs()
    edges = [Edge.make_three_point_arc(*[(p.real, p.imag) for p in arc]) for arc in arcs]
    first, last = arcs[0][0].conj(), arcs[-1][-1]
    spokes = [Edge.make_line((0, 0), (p.real, p.imag)) for p in (first, last)]
    end = profile.tip + 10
    side = [(-1, 0), (end, 0), (end, FACE), (foot, FACE), (shoulder, top), (-1, top)]
    tooth = extrude(Face(Wire(edges + spokes)), top, dir=(0, 0, 1))
    tooth &= extrude(Plane.XZ * Polygon(*side, align=None), end, both=True)

    low = MATE_TOP - 1 / FLARE
    under = [(profile.root - 1, low), (collar, MATE_TOP + (collar - profile.root) / FLARE)]
    flare = Plane.XZ * Polygon(*under, (collar, top), (profile.root - 1, top), align=None)
    pitch = 360 / profile.teeth
    pair = tooth + tooth.rotate(Axis.Z, pitch) + revolve(flare, Axis.Z, pitch)
    outside = (f for f in pair.faces() if min(math.hypot(v.X, v.Y) for v in f.vertices()) > 1)
    return [f for f in outside if -1 < np.angle(complex(*tuple(f.center())[:2]), True) < pitch - 1]


def wheel(root: float, top: float, dish: list[tuple[float, float]]) -> Part:
    """The hub, the web and the rim."""
    hub, inside = SHAFT + HUB_WALL, root - RIM
    body = extrude(Circle(root - 0.01), top)
    if inside > hub + 0.1:
        pocket = Polygon((0, dish[0][1]), *dish, (inside, top + 1), (0, top + 1), align=None)
        body -= revolve(Plane.XZ * pocket, Axis.Z)
    over_key = Pos(KEY_TOP - KEY_WIDTH, 0) * Circle(math.hypot(1, 0.5) * KEY_WIDTH + HUB_WALL)
    body += extrude(Circle(hub) + over_key, HUB_LENGTH)
    keyway = Pos(KEY_TOP / 2, 0) * Rectangle(KEY_TOP + 2 * LOOSE, KEY_WIDTH + 2 * LOOSE)
    return body - extrude(Circle(SHAFT + LOOSE) + keyway, 100, both=True)


@part
def spur_gear(teeth: int = TEETH, centre_distance: float = CENTRES) -> Solid:
    spread = centre_distance - MODULE * (teeth + MATE_TEETH) / 2
    if not -CLOSER - 0.01 <= spread <= FURTHER + 0.01:
        reject("these teeth do not mesh at this centre distance")
    profile = Profile(teeth, centre_distance)
    _, top, collar, shoulder, foot, dish = lightest(profile)
    tooth = tooth_faces(profile, top, collar, shoulder, foot)
    faces = [face.rotate(Axis.Z, 360 * n / teeth) for n in range(teeth) for face in tooth]

    # The teeth are sewn on in place of the wheel's outside: a boolean takes four times as long.
    edges = [edge for face in faces for edge in face.edges()]
    heights = [edge.center().Z for edge in edges]
    for face in wheel(profile.root, top, dish).faces():
        box = face.bounding_box()
        if abs(box.min.X) < profile.root - 0.02:
            faces.append(face)
        elif box.size.Z < 1e-3:
            rim = [e for e, z in zip(edges, heights, strict=True) if abs(z - box.min.Z) < 1e-5]
            faces.append(Face(Wire(rim), face.inner_wires()))
    return Solid(Shell(faces))
