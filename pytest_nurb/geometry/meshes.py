"""Which gears mesh, whether they run, and how fast each one turns."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import numpy as np
import shapely

from pytest_nurb.geometry.bodies import Body, Motion
from pytest_nurb.geometry.gauges import Gauge, prism
from pytest_nurb.geometry.gears import Gear, Tier
from pytest_nurb.geometry.paths import turn, turned
from pytest_nurb.geometry.regions import grow
from pytest_nurb.geometry.space import Point, Span, Z
from pytest_nurb.geometry.teeth import Flanks, Play, Teeth, play_between
from pytest_nurb.geometry.verdict import Verdict, all_of, at_least, at_most

_FINE = 0.01
_NO_CONTACT = 9.99
_NUDGES, _STEPS_A_TOOTH, _TURN_A_FRAME = 41, 4, 60


@dataclass(frozen=True, eq=False)
class Mesh:
    """Two rings of teeth that reach into each other's circle."""

    gears: tuple[Gear, Gear]
    rings: tuple[Tier, Tier]

    @property
    def teeth(self) -> list[Teeth]:
        return [ring.teeth for ring in self.rings if ring.teeth]

    @property
    def centres(self) -> float:
        return math.dist(self.gears[0].centre, self.gears[1].centre)

    @property
    def module(self) -> float:
        """On the circles that roll on each other."""
        return 2 * self.centres / sum(each.count for each in self.teeth)

    @property
    def depth(self) -> float:
        """How far their tips reach past each other."""
        return sum(each.tip for each in self.teeth) - self.centres

    @property
    def face(self) -> float:
        one, other = (ring.face for ring in self.rings)
        return max(min(one.high, other.high) - max(one.low, other.low), 0)

    @property
    def thinnest(self) -> float:
        """Of any tooth, from its root to its pitch circle."""
        return min(each.thinnest(self.module * each.count / 2) for each in self.teeth)

    @property
    def at(self) -> Point:
        return self.rings[0].nearest(self.rings[1].centre, self.rings[1].span)

    @property
    def zone(self) -> Gauge:
        return self.rings[0].gauge ^ self.rings[1].gauge

    def __str__(self) -> str:
        return " and ".join(str(each.count) for each in self.teeth) + " teeth"

    def play(self, grown: float) -> Play:
        """With every surface of both grown by this much, or shrunk."""
        return play_between(self._flanks(0, grown), self._flanks(1, grown), self.centres)

    def runs(self, tolerance: float, backlash: Span, unevenness: float) -> Verdict:
        """Its backlash is within the span both fat and thin, and when thin it drives evenly."""
        at, (one, other) = self.at, self.teeth
        fat, thin = self.play(tolerance), self.play(-tolerance)
        to_root = self.centres - max(one.tip + other.root, other.tip + one.root) - 2 * tolerance
        least, most, uneven = (
            min(float(each), _NO_CONTACT)
            for each in (fat.backlash.min(), thin.backlash.max(), thin.unevenness)
        )
        when_fat, when_thin = (f"of {self} if they print {how}" for how in ("fat", "thin"))
        # With any play at all as modelled, it turns on a good print.
        narrow = backlash.low + 2 * tolerance
        verdict = all_of(
            [
                at_least(0, to_root, at, f"room from tip to root {when_fat}", _FINE, narrow),
                at_least(backlash.low, least, at, f"backlash {when_fat}", _FINE, narrow),
                at_most(backlash.high, most, at, f"backlash {when_thin}", _FINE, backlash.high / 2),
                at_most(unevenness, uneven, at, f"uneven drive {when_thin}", _FINE, unevenness),
            ]
        )
        return verdict or verdict.showing(self.zone)

    def until_it_jams(self, tolerance: float) -> Motion:
        """Both turn as they would if they printed fat, until they stick or the slower is round."""
        one, other = self.teeth
        fat = [grow(each.outline, tolerance) for each in (one, other)]
        shapes = [ring.outline(shape) for ring, shape in zip(self.rings, fat, strict=True)]
        shapely.prepare(shapes[0])
        first, second = (gear.centre for gear in self.gears)
        # The mate takes up its play wherever it must, starting from where it last was.
        nudges = (np.linspace(-0.5, 0.5, _NUDGES) * 180 / other.count).tolist()

        def is_free(degrees: float, nudge: float) -> bool:
            mate = turned(Z, second, nudge - degrees * one.count / other.count)
            pose = turned(Z, first, -degrees) @ mate
            seen = shapely.transform(shapes[1], lambda at: at @ pose[:2, :2].T + pose[:2, 3])
            return not shapes[0].intersects(seen)

        last = degrees = 0.0
        for step in range(_STEPS_A_TOOTH * max(one.count, other.count) + 1):
            degrees = step * 360 / one.count / _STEPS_A_TOOTH
            nearest_first = sorted(nudges, key=partial(_apart, last))
            if (free := next(filter(partial(is_free, degrees), nearest_first), None)) is None:
                break
            last = free
        return turning(self.gears[0], [self], degrees)

    def clash(self, deeper_than: float) -> Gauge:
        """Where the teeth are in each other as they stand."""
        one, other = self.rings
        if not (outlines := [ring.outline() for ring in self.rings])[0].intersects(outlines[1]):
            return Gauge()
        shared = (outlines[0] & outlines[1]).buffer(-deeper_than / 2).buffer(deeper_than / 2)
        span = Span(max(one.span.low, other.span.low), min(one.span.high, other.span.high))
        return prism(shared, Z, span)

    def _flanks(self, index: int, grown: float) -> Flanks:
        flanks = self.teeth[index].flanks(grown)
        return flanks.mirrored() if self.rings[index].upside_down else flanks


def find_meshes(gears: Sequence[Gear]) -> list[Mesh]:
    """Rings that reach past each other's roots are in the way, and no mesh."""
    meshes = []
    for one, other in itertools.combinations(gears, 2):
        for rings in itertools.product(one.rings, other.rings):
            if rings[0].room_to(rings[1]) < 0:
                mesh = Mesh((one, other), rings)
                deepest = sum(each.tip - each.root for each in mesh.teeth)
                if mesh.face > 0 and mesh.depth < deepest:
                    meshes.append(mesh)
    return meshes


def speeds_from(first: Gear, meshes: Sequence[Mesh]) -> dict[Gear, list[Fraction]]:
    """For each gear that it drives, the turns of every gear on the way there, for one of its own.

    The way is the shortest. A turn in the other direction is negative.
    """
    speeds = {first: [Fraction(1)]}
    for gear in (reached := [first]):
        for mesh in meshes:
            for mine, theirs in ((0, 1), (1, 0)):
                if mesh.gears[mine] is gear and (driven := mesh.gears[theirs]) not in speeds:
                    ratio = Fraction(-mesh.teeth[mine].count, mesh.teeth[theirs].count)
                    speeds[driven] = [*speeds[gear], speeds[gear][-1] * ratio]
                    reached.append(driven)
    return speeds


def turning(first: Gear, meshes: Sequence[Mesh], degrees: float | None = None) -> Motion:
    """The first turns so far and drives the others. By default, the fastest goes round once."""
    speeds = {gear: float(way[-1]) for gear, way in speeds_from(first, meshes).items()}
    fastest = max(map(abs, speeds.values()))
    degrees = 360 / fastest if degrees is None else degrees
    bodies = [
        Body("a gear", gear.part, turn(Z, gear.centre, degrees * speed) if degrees else None)
        for gear, speed in speeds.items()
    ]
    return Motion.of(bodies, steps=math.ceil(abs(degrees) * fastest / _TURN_A_FRAME) + 1)


def _apart(one: float, other: float) -> float:
    return abs(one - other)
