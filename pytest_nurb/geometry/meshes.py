"""Which gears mesh, whether they run, and how fast each one turns."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from pytest_nurb.geometry.gauges import Gauge, prism
from pytest_nurb.geometry.gears import Gear, Tier
from pytest_nurb.geometry.space import Point, Span, Z
from pytest_nurb.geometry.teeth import Flanks, Play, Teeth, play_between
from pytest_nurb.geometry.verdict import Verdict, all_of, at_least, at_most

_FINE = 0.01
_NO_CONTACT = 9.99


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

        def verdicts() -> Iterator[Verdict]:
            fat, at = float(self.play(tolerance).backlash.min()), self.at
            about = f"backlash of {self} if they print fat"
            narrow = backlash.low + tolerance
            yield at_least(backlash.low, min(fat, _NO_CONTACT), at, about, _FINE, narrow)
            thin = self.play(-tolerance)
            most, about = float(thin.backlash.max()), f"backlash of {self} if they print thin"
            yield at_most(
                backlash.high, min(most, _NO_CONTACT), at, about, _FINE, backlash.high / 2
            )
            found, about = min(thin.unevenness, _NO_CONTACT), f"uneven drive of {self}"
            yield at_most(unevenness, found, at, about, _FINE, unevenness)

        verdict = all_of(verdicts())
        return verdict or verdict.showing(self.zone)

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
