import math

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
LOAD = 280.0
STRESS = 30.0
RIM = 2.4
WEB = 4.4
THINNEST_WEB = 1.4
LOOSE = 0.25
HUB_WALL = 2.2
HUB_LENGTH = 9.0
STRAY = 0.006
FOOT = 0.06
SPARE = 1.002
CENTRES = measured("centre_distance")
MODULE = measured("mate_diameter") / (MATE_TEETH + 2)
SHAFT = measured("shaft_diameter") / 2
KEY_TOP = SHAFT + measured("key_height")
KEY_WIDTH = measured("key_width")


def in_arcs(points: np.ndarray, within: float) -> list[np.ndarray]:
    """Three points of each arc along a curve. Arcs build far faster than splines."""
    half = len(points) // 2
    a, b, c = ends = points[[0, half, -1]]
    bend = (c - a) / (b - a)
    centre = a + (b - a) * (bend - abs(bend) ** 2) / (2j * bend.imag)
    if np.abs(np.abs(points - centre) - abs(a - centre)).max() <= within:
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

    def slope(self) -> tuple[float, float, float]:
        """How tall the roots must be, and where a slope down to the face starts and ends."""
        points = np.append(self.fillet, self.flank)
        along, widths = points.real, 2 * points.imag
        needed = SPARE * 6 * LOAD * (self.tip - along) / (STRESS * widths**2)
        top = max(float(needed.max()), FACE + 1)
        slopes = []
        for fall in np.linspace(0.8, 6, 53):
            start = (along - (top - needed) / fall)[needed > FACE].max(initial=self.root + 0.3)
            heights = np.clip(top - fall * (along - start), FACE, top)
            slopes.append((np.trapezoid(heights * widths, along), float(start), float(fall)))
        _, start, fall = min(slopes)
        return top, start, start + (top - FACE) / fall


def tooth_faces(profile: Profile, top: float, shoulder: float, foot: float) -> list[Face]:
    """The outside of one tooth and one gap, without the level faces that all teeth share."""
    arcs = profile.arcs()
    edges = [Edge.make_three_point_arc(*[(p.real, p.imag) for p in arc]) for arc in arcs]
    spokes = [Edge.make_line((0, 0), (p.real, p.imag)) for p in (arcs[0][0].conj(), arcs[-1][-1])]
    end = profile.tip + 10
    side = [(-1, 0), (end, 0), (end, FACE), (foot, FACE), (shoulder, top), (-1, top)]
    tooth = extrude(Face(Wire(edges + spokes)), top, dir=(0, 0, 1))
    tooth &= extrude(Plane.XZ * Polygon(*side, align=None), end, both=True)
    return [f for f in tooth.faces() if min(math.hypot(v.X, v.Y) for v in f.vertices()) > 1]


def wheel(root: float, top: float) -> Part:
    """The hub, the web and the rim."""
    hub, inside = SHAFT + HUB_WALL, root - RIM
    body = extrude(Circle(root - 0.01), top)
    if inside > hub + 0.1:
        radii = np.linspace(hub, min(inside, hub * math.sqrt(WEB / THINNEST_WEB)), 3)
        radii = np.unique([hub, *radii[radii < inside - 0.5], inside])
        dish = [(r, max(WEB * (hub / r) ** 2, THINNEST_WEB)) for r in radii]
        pocket = Polygon((0, WEB), *dish, (inside, top + 1), (0, top + 1), align=None)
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
    top, shoulder, foot = profile.slope()
    tooth = tooth_faces(profile, top, shoulder, foot)
    faces = [face.rotate(Axis.Z, 360 * n / teeth) for n in range(teeth) for face in tooth]

    # The teeth are sewn on in place of the wheel's outside: a boolean takes four times as long.
    edges = [edge for face in faces for edge in face.edges()]
    heights = [edge.center().Z for edge in edges]
    for face in wheel(profile.root, top).faces():
        box = face.bounding_box()
        if abs(box.min.X) < profile.root - 0.02:
            faces.append(face)
        elif box.size.Z < 1e-3:
            rim = [e for e, z in zip(edges, heights, strict=True) if abs(z - box.min.Z) < 1e-5]
            faces.append(Face(Wire(rim), face.inner_wires()))
    return Solid(Shell(faces))
