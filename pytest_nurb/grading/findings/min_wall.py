"""The rule `min_wall`. Every thickness here is that of a line through unbroken material.

Near any sharp edge every section is short. So a section counts if its two sides are nearly
parallel, as a wall's are, or if a taper is thin over as much of a face as nurb's probes would meet.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pytest_nurb.geometry.links import close_pairs
from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.space import CHORD, Point
from pytest_nurb.geometry.verdict import fault
from pytest_nurb.grading.findings.finding import Fault, Ruling
from pytest_nurb.grading.findings.polish import SLIVER_AREA
from pytest_nurb.grading.findings.surface import Face, Indices, Surface, central, dot, point, unit

_LEAST = 1.0
# nurb's slack of a hundredth, less what facets may add to a curved wall.
_THIN = 0.989 + 1.5 * CHORD
_PARALLEL, _OPPOSITE = math.cos(math.radians(32)), 0.3
_HEAD_ON = math.radians(16)
# nurb probes a small flat face at its centre, and any other a third of the way in as well. Round
# a hole, that third has less of the area.
_SMALL_FACE, _TO_THE_CENTRE, _TO_A_THIRD, _TO_A_CURVED_THIRD = 25.0, 0.45, 1 / 3, 0.25
# On a face where nurb found nothing, a taper must be thin over this much more to be sure.
_UNSEEN = 0.15
_ALL_OVER, _EACH_FACE, _CLOSELY = 8000, 40, 600
_CREASE_STEP, _CREASE_POINTS = 0.2, 4000
# How far a point on these triangles may lie from the part's own, which are finer.
_OFF = 0.1
_TIP = 1e-6
_NARROW = 0.3


@dataclass(frozen=True)
class _Sections:
    """Lines from the surface into the material. One that stays in it for long has no length."""

    middles: Points
    lengths: Points
    squareness: Points
    """The cosine between the line and the normal of the surface that it leaves by."""

    @property
    def walls(self) -> Points:
        """The ball that fits between two sides that are nearly parallel."""
        parallel = self.squareness >= _PARALLEL
        cosines = self.squareness.clip(_PARALLEL)
        return np.where(parallel, self.lengths * 2 * cosines / (1 + cosines), np.inf)

    @property
    def tapers(self) -> Points:
        return np.where(self.squareness > _OPPOSITE, self.lengths, np.inf)


@dataclass(frozen=True, order=True)
class _Thin:
    thickness: float
    at: Point


_NOWHERE = _Thin(math.inf, (0, 0, 0))


def min_wall(surface: Surface, at: Point | None) -> list[Ruling]:
    """nurb names only its thinnest spot. If that is false, the part may still be thin elsewhere."""
    spacing = surface.areas.sum() / _ALL_OVER
    patches = np.bincount(surface.patch_of, surface.areas)
    faces = [f for f in surface.faces if patches[surface.patch_of[f.rows[0]]] >= SLIVER_AREA]
    probed = {face: _probe(face, _EACH_FACE + round(face.area / spacing)) for face in faces}
    found = [_thinnest(each, each.walls) for each in probed.values()]
    if probed:
        closer = _probe(min(probed, key=lambda face: probed[face].walls.min()), _CLOSELY)
        found.append(_thinnest(closer, closer.walls))
    under = _triangles_under(surface, at)
    found.extend(_around(surface, at, under) if at else ())
    found += [*_from_creases(surface), _from_tips(surface)]
    thinnest = min(found)
    if thinnest.thickness >= _THIN:
        seen = {surface.faces[n] for n in surface.face_of[under]}
        tapers = (_taper(face, each, face in seen) for face, each in probed.items())
        thinnest = min(tapers, default=thinnest)
    if thinnest.thickness >= _THIN:
        return [f"no wall is under {_LEAST:g}: the reading crosses air, or is beside a sharp edge"]
    expected = f"a section of at least {_LEAST:.2f}"
    verdict = fault(expected, f"{thinnest.thickness:.2f}", thinnest.at)
    return [Fault(verdict.missed_by(_LEAST - thinnest.thickness, _NARROW))]


def _taper(face: Face, first: _Sections, seen: bool) -> _Thin:
    """Its thickness as far in from the edge as nurb probes."""
    flat_share = _TO_THE_CENTRE if face.area <= _SMALL_FACE else _TO_A_THIRD
    share = (flat_share if face.flat else _TO_A_CURVED_THIRD) + (0 if seen else _UNSEEN)
    sections = _probe(face, _CLOSELY) if (first.tapers < _THIN).mean() > share / 2 else first
    index = np.argsort(sections.tapers)[round(share * len(sections.lengths))]
    return _Thin(float(sections.tapers[index]), point(sections.middles[index]))


def _triangles_under(surface: Surface, at: Point | None) -> Indices:
    """The few that this point may lie on. nurb's probes often miss the surface."""
    if at is None:
        return np.zeros(0, dtype=int)
    low, high = surface.triangles.min(axis=1) - _OFF, surface.triangles.max(axis=1) + _OFF
    rows = np.flatnonzero(((low <= at) & (at <= high)).all(axis=1))
    gaps = np.abs(dot(at - surface.triangles[rows, 0], surface.facing[rows]))
    return np.asarray(rows[np.argsort(gaps)[: min(4, (gaps < _OFF).sum())]])


def _around(surface: Surface, at: Point, under: Indices) -> Iterator[_Thin]:
    """A small thin spot in a large face, which points spread over that face would miss."""
    grid = np.stack(np.meshgrid(*[np.linspace(-1, 1, 7)] * 3), axis=-1).reshape(-1, 3)
    for normal in surface.facing[under]:
        starts = at + grid - np.outer(grid @ normal, normal)
        sections = _cast(surface, starts, np.broadcast_to(-normal, starts.shape), head_on=True)
        yield _thinnest(sections, sections.walls)


def _from_creases(surface: Surface) -> Iterator[_Thin]:
    """The neck under a groove or between two pockets' corners, where no sides are parallel."""
    sides = np.flatnonzero(np.repeat(surface.face_of, 3) < surface.face_of[surface.twins // 3])
    sides = sides[surface.folds(sides) > _HEAD_ON]
    if not len(sides):
        return
    lengths = surface.lengths(sides)
    totals = np.cumsum(lengths)
    step = max(_CREASE_STEP, totals[-1] / _CREASE_POINTS)
    stations = np.arange(min(step, totals[-1]) / 2, totals[-1], step)
    chosen = np.searchsorted(totals, stations)
    sides, shares = sides[chosen], (totals[chosen] - stations) / lengths[chosen]
    starts, ends = surface.segments(sides).transpose(1, 0, 2)
    points = ends + shares[:, None] * (starts - ends)
    one, other = -surface.normals_on(sides), -surface.normals_on(surface.twins[sides])
    for share in np.linspace(0.1, 0.9, 5):
        yield _head_on(surface, points, unit(one + share * (other - one)))
    a, b = close_pairs(points, _THIN)
    inward, spread = unit(one + other), np.cos((surface.folds(sides) + _HEAD_ON) / 2).clip(0.3)
    along, these, those = unit(ends - starts), points[a], points[b]
    # Each slides along its crease towards the other. At a neck they end square to both.
    for _ in range(2):
        these = these + along[a] * dot(those - these, along[a]).clip(-step, step)[:, None] / 2
        those = those + along[b] * dot(these - those, along[b]).clip(-step, step)[:, None] / 2
    across = unit(those - these)
    askew = np.abs([dot(across, along[a]), dot(across, along[b])]).max(axis=0, initial=0)
    facing = (dot(across, inward[a]) > spread[a]) & (-dot(across, inward[b]) > spread[b])
    facing &= askew < math.sin(_HEAD_ON / 2)
    yield _narrowest_neck(surface, these[facing], those[facing])


def _narrowest_neck(surface: Surface, these: Points, those: Points) -> _Thin:
    """Two creases have a neck between them, and not a ridge, if a ball there is all material."""
    middles, gaps = (these + those) / 2, np.linalg.norm(those - these, axis=1)
    ball = 0.4 * unit(np.array(list(itertools.product((-1.0, 0.0, 1.0), repeat=3))))
    for n in np.argsort(gaps):
        if surface.holds(middles[n] + gaps[n] * ball).all():
            return _Thin(float(gaps[n]), point(middles[n]))
    return _NOWHERE


def _from_tips(surface: Surface) -> _Thin:
    """The floor under a pointed pit."""
    sides = np.roll(surface.triangles, -1, axis=1) - surface.triangles
    angles = np.arccos(-dot(unit(sides), unit(np.roll(sides, 1, axis=1))).clip(-1, 1))
    count = len(surface.vertices)
    outward = np.zeros((count, 3))
    np.add.at(outward, surface.corners, surface.normals * angles[:, :, None])
    outward = unit(outward)
    climbs = dot(unit(sides), outward[surface.corners]).ravel()
    level = np.bincount(surface.starts[climbs < math.sin(_HEAD_ON / 2)], minlength=count)
    pits = (level == 0) & outward.any(axis=1)
    return _head_on(surface, surface.vertices[pits], -outward[pits])


def _head_on(surface: Surface, starts: Points, directions: Points) -> _Thin:
    sections = _cast(surface, starts, directions)
    cosines = sections.squareness.clip(math.cos(_HEAD_ON))
    square = sections.squareness == cosines
    # An even wall is better shown at its middle, so a reading at its edge loses a tie.
    return _thinnest(sections, np.where(square, sections.lengths * cosines + _TIP, np.inf))


def _probe(face: Face, count: int) -> _Sections:
    points, normals = face.surface.scatter(face.rows, count)
    return _cast(face.surface, points, -normals)


def _cast(surface: Surface, starts: Points, directions: Points, head_on: bool = False) -> _Sections:
    """With `head_on`, a line counts only if it enters square to the surface."""
    reach = _LEAST / _PARALLEL + _OFF
    origins, ends = starts - _OFF * directions, starts + reach * directions
    ray_cast, whole = surface.part.body.ray_cast, reach + _OFF
    entries, lengths = np.zeros(len(starts)), np.full(len(starts), np.inf)
    normals = np.zeros((len(starts), 3))
    for n, (origin, end) in enumerate(zip(origins.tolist(), ends.tolist(), strict=True)):
        if len(hits := ray_cast(origin, end)) < 2:
            continue
        cosines = np.array([hit.normal for hit in hits]) @ directions[n]
        depths = [hit.distance * whole - _OFF for hit in hits]
        first = min(range(len(hits)), key=lambda k: (cosines[k] > 0, abs(depths[k])))
        askew = head_on and cosines[first] > -math.cos(_HEAD_ON / 4)
        # Through a pit's very tip, a line may be said to go in and out more than once.
        last = next((k for k, depth in enumerate(depths) if depth > depths[first] + _TIP), None)
        if last is not None and depths[first] < _OFF and not askew:
            entries[n], lengths[n] = depths[first], depths[last] - depths[first]
            normals[n] = hits[last].normal
    middles = starts + directions * (entries + lengths.clip(max=reach) / 2)[:, None]
    return _Sections(middles, lengths, dot(normals, directions))


def _thinnest(sections: _Sections, thicknesses: Points) -> _Thin:
    """Of equally thin places, one in their middle."""
    least = float(thicknesses.min(initial=np.inf))
    if math.isinf(least):
        return _NOWHERE
    return _Thin(least, central(sections.middles[thicknesses <= least + CHORD]))
