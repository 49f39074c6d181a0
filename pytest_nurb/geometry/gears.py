"""Spur gears, found from the solids: their axes, their rings of teeth and the room they sweep."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from pytest_nurb.geometry.assembly import Assembly, placed
from pytest_nurb.geometry.gauges import Gauge, pin, prism
from pytest_nurb.geometry.part import Part
from pytest_nurb.geometry.paths import AT_REST, Pose, shifted
from pytest_nurb.geometry.regions import Points, Region, fit_circle, openings, pieces
from pytest_nurb.geometry.space import Point, Point2, Span, Z
from pytest_nurb.geometry.teeth import ALIKE, Teeth
from pytest_nurb.geometry.triangles import normals_of

_SHORTEST_RING = 1.0
_STEP, _MOST_STEPS = 0.1, 300
_UPRIGHT = 0.01
_LEVEL = 1e-4
_NO_FACE = Span(0, 0)


@dataclass(frozen=True, eq=False)
class Drum:
    """The room that some height of a part sweeps as it turns."""

    centre: Point2
    radius: float
    span: Span

    @property
    def gauge(self) -> Gauge:
        return pin(self.centre, 2 * self.radius, Z, self.span)

    def room_to(self, other: "Drum") -> float:
        """The distance between them. If they overlap, it is less than 0 by the least way out."""
        across = math.dist(self.centre, other.centre) - self.radius
        return room(across - other.radius, self.span, other.span)

    def nearest(self, to: Point2, span: Span) -> Point:
        """The point of it that faces something there."""
        way = np.subtract(to, self.centre)
        way *= min(self.radius / max(math.hypot(*way), 1e-9), 1)
        height = (max(self.span.low, span.low) + min(self.span.high, span.high)) / 2
        return Z.point(
            min(max(height, self.span.low), self.span.high), (way + self.centre).tolist()
        )


def room(across: float, one: Span, other: Span) -> float:
    """Between two upright prisms, which are so far apart as seen from above."""
    along = max(one.low - other.high, other.low - one.high)
    return math.hypot(across, along) if min(across, along) > 0 else max(across, along)


@dataclass(frozen=True, eq=False)
class Tier(Drum):
    """A height of a gear: a ring of teeth with any chamfers at its ends, or a hub or the like."""

    shape: Region
    """Seen from above as it prints, about the origin, without its holes."""
    place: Pose
    teeth: Teeth | None = None
    face: Span = _NO_FACE
    """Where the teeth have their whole outline."""

    @property
    def upside_down(self) -> bool:
        return bool(self.place[Z, Z] < 0)

    def outline(self, shape: Region | None = None) -> Region:
        """Its shape, or another that is drawn in the same way, where it stands in the assembly."""
        turn, shift = self.place[:2, :2], self.place[:2, 3]
        return shapely.transform(shape or self.shape, lambda points: points @ turn.T + shift)

    @property
    def solid(self) -> Gauge:
        return prism(self.outline(), Z, self.span)


@dataclass(frozen=True, eq=False)
class Gear:
    part: Part
    centre: Point2
    bore: float
    """The thickest shaft that passes through it."""
    tiers: Sequence[Tier]
    slabs: Sequence["_Slab"]

    @property
    def rings(self) -> list[Tier]:
        return [tier for tier in self.tiers if tier.teeth]

    @property
    def middle(self) -> Point:
        return Z.point(self.part.box.z.middle, self.centre)

    def bearing(self, diameter: float) -> float:
        """The length over which its bore is no wider than this, all round."""
        circle = shapely.Point(0, 0).buffer(diameter / 2, quad_segs=32).exterior
        return sum(slab.span.size for slab in self.slabs if slab.least.covers(circle))

    def is_copy_of(self, other: "Gear") -> bool:
        """Either way up. How far one ring is turned against another is left out."""
        if not math.isclose(self.part.volume, other.part.volume, rel_tol=0.002):
            return False
        if abs(self.bore - other.bore) > ALIKE:
            return False
        mine, theirs = self._measures(False), map(other._measures, (False, True))
        return any(
            mine.shape == each.shape and np.allclose(mine, each, rtol=0, atol=ALIKE)
            for each in theirs
        )

    def _measures(self, from_the_top: bool) -> Points:
        end = self.part.top if from_the_top else self.part.bed
        rows = [
            [*sorted(abs(each - end) for each in ring.face), teeth.count, teeth.root, teeth.tip]
            for ring in self.rings
            if (teeth := ring.teeth)
        ]
        return np.array(sorted(rows))


def find_gears(parts: Assembly) -> list[Gear | None]:
    """Each part as a gear, or None if no round bore goes through it along Z."""
    read: dict[Part, _Read | None] = {}
    gears = []
    for part, on_bed, place in zip(parts.parts, parts.on_bed, parts.places, strict=True):
        # Copies are read once, as they print.
        source, move = (on_bed, place) if abs(place[Z, Z]) > 1 - 1e-9 else (part, AT_REST)
        if source not in read:
            read[source] = _read(source)
        gears.append(found.in_place(part, move) if (found := read[source]) else None)
    return gears


@dataclass(frozen=True, eq=False)
class _Slab:
    """Its regions are about the origin. They differ only where a face slopes."""

    span: Span
    most: Region
    least: Region


@dataclass(frozen=True)
class _Stretch:
    span: Span
    shape: Region
    teeth: Teeth | None = None
    face: Span = _NO_FACE


@dataclass(frozen=True)
class _Read:
    centre: Point2
    bore: float
    slabs: Sequence[_Slab]
    stretches: Sequence[_Stretch]

    def in_place(self, part: Part, move: Pose) -> Gear:
        place = move @ shifted((*self.centre, 0))
        centre = placed((0, 0, 0), place)[:2]

        def heights(span: Span) -> Span:
            return Span.between(*(float(place[Z, Z] * each + place[Z, 3]) for each in span))

        tiers = [
            Tier(centre, _reach(s.shape), heights(s.span), s.shape, place, s.teeth, heights(s.face))
            for s in self.stretches
        ]
        return Gear(part, centre, self.bore, sorted(tiers, key=lambda t: t.span), self.slabs)


def _read(part: Part) -> _Read | None:
    shadow = part.shadow(Z)
    middle = shapely.minimum_bounding_circle(shadow).centroid
    if not (holes := openings(shadow)):
        return None
    hole = min(holes, key=lambda each: each.centroid.distance(middle))
    centre, worst = fit_circle(shapely.get_coordinates(hole.exterior.simplify(1e-4)))
    if worst > ALIKE:
        return None
    slabs = list(_slabs(Part(part.body.translate((-centre[0], -centre[1], 0)))))
    bore = 2 * shadow.distance(shapely.Point(centre))
    return _Read(centre, bore, slabs, _stretches(slabs))


def _slabs(part: Part) -> Iterator[_Slab]:
    """Cut at every level face, and closely wherever a face slopes."""
    normals, heights = normals_of(part.triangles), part.triangles[:, :, Z]
    lows, highs = heights.min(axis=1), heights.max(axis=1)
    is_level = highs - lows < _LEVEL
    slopes = ~is_level & (np.abs(normals[:, Z]) > _UPRIGHT * np.linalg.norm(normals, axis=1) + 1e-9)

    def sloping(low: float, high: float) -> bool:
        return bool((slopes & (lows < high - _LEVEL) & (highs > low + _LEVEL)).any())

    def cut(low: float, high: float) -> Iterator[_Slab]:
        inside = Span(low, high).inset(_LEVEL)
        if not sloping(low, high):
            section = part.section(Z, inside.middle)
            yield _Slab(Span(low, high), section, section)
        elif high - low <= max(_STEP, part.box.z.size / _MOST_STEPS):
            ends = (part.section(Z, each) for each in inside)
            yield _Slab(Span(low, high), part.shadow(Z, inside), next(ends) & next(ends))
        else:
            # At a corner if there is one, so that a chamfer ends where it really does.
            corners = np.r_[lows[slopes], highs[slopes]]
            corners = corners[(corners > low + _STEP / 4) & (corners < high - _STEP / 4)]
            at = inside.middle
            at = float(corners[np.abs(corners - at).argmin()]) if len(corners) else at
            yield from cut(low, at)
            yield from cut(at, high)

    for low, high in itertools.pairwise(np.unique([*part.box.z, *lows[is_level]]).tolist()):
        if high - low > 3 * _LEVEL:
            yield from (slab for slab in cut(low, high) if not slab.most.is_empty)


def _stretches(slabs: Sequence[_Slab]) -> list[_Stretch]:
    runs: list[_Stretch] = []
    for slab in slabs:
        most, least = _filled(slab.most), _filled(slab.least)
        is_straight = slab.most is slab.least or _within(most, least)
        last = runs[-1] if runs else None
        if is_straight and last and last.face.size and _alike(last.shape, most):
            span = Span(last.span.low, slab.span.high)
            runs[-1] = _Stretch(span, last.shape, face=span)
        else:
            runs.append(_Stretch(slab.span, most, face=slab.span if is_straight else _NO_FACE))

    for run in sorted(runs, key=lambda each: -each.face.size):
        if run.face.size >= _SHORTEST_RING and run in runs and (teeth := Teeth.of(run.shape)):
            index = runs.index(run)
            below = list(itertools.takewhile(_ends_of(teeth), runs[:index][::-1]))
            above = list(itertools.takewhile(_ends_of(teeth), runs[index + 1 :]))
            span = Span([run, *below][-1].span.low, [run, *above][-1].span.high)
            ring = _Stretch(span, run.shape, teeth, run.face)
            runs[index - len(below) : index + len(above) + 1] = [ring]
    return runs


def _ends_of(teeth: Teeth) -> Callable[[_Stretch], bool]:
    """A test for what is only the chamfered or worn end of these teeth."""

    def is_an_end(run: _Stretch) -> bool:
        reaches_the_teeth = _reach(run.shape) > teeth.root - (0.5 if not run.face.size else -ALIKE)
        is_another_ring = run.face.size >= _SHORTEST_RING and teeth.tip - _reach(run.shape) > 0.5
        inside = _within(run.shape, teeth.outline)
        return not run.teeth and reaches_the_teeth and not is_another_ring and inside

    return is_an_end


def _filled(region: Region) -> Region:
    return shapely.union_all([shapely.Polygon(each.exterior) for each in pieces(region)])


def _within(one: Region, other: Region) -> bool:
    return one.area < other.area + ALIKE * other.length and bool(
        other.buffer(ALIKE, quad_segs=2).covers(one)
    )


def _alike(one: Region, other: Region) -> bool:
    near = abs(one.area - other.area) < ALIKE * one.length
    return near and _within(one, other) and _within(other, one)


def _reach(shape: Region) -> float:
    return float(np.linalg.norm(shapely.get_coordinates(shape), axis=1).max())
