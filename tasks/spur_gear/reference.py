import itertools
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
from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeSolid
from OCP.TopoDS import TopoDS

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
ROOM = 13.0
LOOSE = 0.25
HUB_WALL = 2.2
STRAY = 0.006
FOOT = 0.06
LEDGE = 0.04
OVERLONG = 0.15
ROOF = 1.43  # measured upright: the thinnest that nurb accepts at 45°
RIM = 1.02
# The hollow's shape, in modules, from a search for the least volume at its stiffness.
FLOOR_AT_HUB = 1.16
FLOOR_AT_RIM = 0.8
CORNER = 0.84
SKIN = 0.95
CENTRES = measured("centre_distance")
MODULE = measured("mate_diameter") / (MATE_TEETH + 2)
SHAFT = measured("shaft_diameter") / 2
KEY_TOP = SHAFT + measured("key_height")
KEY_WIDTH = measured("key_width")
HUB = SHAFT + HUB_WALL
OVER_KEY = math.hypot(KEY_TOP, KEY_WIDTH / 2) + HUB_WALL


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
        self.flank = self.involute(np.hypot(base, np.linspace(join, end + OVERLONG, 129)))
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
        """One tooth and the gaps beside it, from the lower end round to the upper."""
        side = in_arcs(self.fillet, STRAY) + in_arcs(self.flank, STRAY)
        step = np.exp(1j * math.pi / self.teeth)
        foot, corner = self.fillet[0], self.flank[-1]
        land = np.array([corner.conj(), abs(corner), corner])
        # The gap is no deeper than the mate's tip needs, but for a groove under that tip's middle.
        floor = self.root + CLEARANCE - LEDGE
        lip = (floor - 0.02 - 1j * CLEARANCE) * step
        ledge = np.array([lip, self.placed(np.array(floor), np.array(self.mate_land)), foot])
        half = [np.array([lip.conj() * step**2, self.root * step, lip]), ledge, *side]
        return [*np.conj(half), land, *np.flip(half)]

    def beyond_chord(self, points: np.ndarray) -> np.ndarray:
        """How far into the gap, from a line through the tip's corner that stays in the tooth."""
        corner = self.involute(np.array([self.tip]))[0]
        along = np.exp(1j * np.angle(corner - self.fillet).max())
        return np.asarray(((points - corner) / along).imag)


def slice_of(arcs: list[np.ndarray]) -> Part:
    """Between the axis and these arcs, and taller than the gear."""
    edges = [Edge.make_three_point_arc(*[(p.real, p.imag) for p in arc]) for arc in arcs]
    spokes = [Edge.make_line((0, 0), (p.real, p.imag)) for p in (arcs[0][0], arcs[-1][-1])]
    return extrude(Face(Wire(edges + spokes)), ROOM + 1, dir=(0, 0, 1))


def crown(profile: Profile) -> Solid:
    """A gable over each gap, clear of the mate, through which neighbours share a tooth's load.

    These are the two beside the first tooth.
    """
    radii = np.array([profile.root - MODULE, profile.tip + 1])
    step = np.exp(1j * math.pi / profile.teeth)
    eaves, ridge = (MATE_TOP + profile.beyond_chord(radii * turn) for turn in (1, step))
    sections = []
    for n in range(-2, 3):
        ends = zip(radii * step**n, ridge if n % 2 else eaves, strict=True)
        under = [(p.real, p.imag, z) for p, z in ends]
        sections.append([*under, *((x, y, z + ROOF) for x, y, z in under[::-1])])
    faces = [Face(Wire.make_polygon(sections[end])) for end in (0, -1)]
    for a, b in itertools.pairwise(sections):
        faces += [Face(Wire.make_polygon([a[n - 1], a[n], b[n], b[n - 1]])) for n in range(4)]
    return Solid(Shell(faces))


def turned(corners: list[tuple[float, float]]) -> Part:
    """Its seam lies away from the key."""
    return revolve(Plane.XZ * Polygon(*corners, align=None), Axis.Z).rotate(Axis.Z, 180)


def blank(profile: Profile, apex: float, knee: tuple[float, float]) -> Part:
    """A cone falls from the hub to the knee. The teeth slope on, but stay joined to the gables."""
    side = np.concatenate([profile.fillet, profile.flank])
    spare = knee[1] - MATE_TOP - profile.beyond_chord(side) - 0.08
    end = profile.tip + 0.5
    low = knee[1] - (spare / (np.abs(side) - knee[0])).min() * (end - knee[0])
    return turned([(0, 0), (end, 0), (end, low), knee, (apex, ROOM), (0, ROOM)])


def hollow(profile: Profile, apex: float, knee: tuple[float, float]) -> Part:
    """A sealed ring under the cone. The floor and the roof that it leaves resist twist and tilt."""
    top, floor, rim = ROOM - SKIN * MODULE, FLOOR_AT_RIM * MODULE, profile.root - RIM
    rise = top - FLOOR_AT_HUB * MODULE
    inside = max(HUB, apex - rise + 1)
    corner = min(CORNER * MODULE, (rim - inside) / 2)
    slope = max((ROOM - knee[1]) / (knee[0] - apex), 1)
    below = [(inside, top - rise), (rim - corner, floor), (rim, floor + corner)]
    above = [(rim, top - slope * (rim - apex)), (apex, top), (inside, top - apex + inside)]
    over_key = Pos(KEY_TOP - KEY_WIDTH, 0) * Circle(math.hypot(1, 0.5) * KEY_WIDTH + HUB_WALL)
    return turned(below + above) - extrude(over_key, ROOM)


def bore() -> Part:
    keyway = Pos(KEY_TOP / 2, 0) * Rectangle(KEY_TOP + 2 * LOOSE, KEY_WIDTH + 2 * LOOSE)
    return extrude(Circle(SHAFT + LOOSE) + keyway, 100, both=True)


def sealed(body: Part, cavity: Part) -> Solid:
    """The cavity lies wholly inside. A boolean would take longer to learn that than all else."""
    inner = TopoDS.Shell(cavity.shell().wrapped.Reversed())
    return Solid(BRepBuilderAPI_MakeSolid(body.shell().wrapped, inner).Solid())


@part
def spur_gear(teeth: int = TEETH, centre_distance: float = CENTRES) -> Solid:
    spread = centre_distance - MODULE * (teeth + MATE_TEETH) / 2
    if not -CLOSER - 0.01 <= spread <= FURTHER + 0.01:
        reject("these teeth do not mesh at this centre distance")
    profile = Profile(teeth, centre_distance)
    knee = profile.root - 0.2, MATE_TOP + ROOF - 0.05
    apex = max(OVER_KEY + 0.05, knee[0] - (ROOM - knee[1]) / 0.9)
    tooth = slice_of(profile.arcs()) & blank(profile, apex, knee)
    pitch = slice_of([profile.tip * np.exp(1j * math.pi / teeth * np.array([-1, 0, 1]))])
    sector = (tooth + crown(profile)) & pitch

    # Sectors are sewn together without their sides: booleans would take four times as long.
    skin = [face for face in sector.faces() if not face.is_inside((0, 0, 1))]
    faces = [face.rotate(Axis.Z, 360 * n / teeth) for n in range(teeth) for face in skin]
    wheel = Solid(Shell(faces)) - bore()
    return sealed(wheel, hollow(profile, apex, knee))
