"""A built part, and the questions that a check can ask of it."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold

from pytest_nurb.geometry.gauges import Gauge, block, prism, union, upright
from pytest_nurb.geometry.links import groups
from pytest_nurb.geometry.reach import reach_into
from pytest_nurb.geometry.regions import Points, Region, from_contours, middle, pieces, spot
from pytest_nurb.geometry.space import PLAY, Axis, Box, Facing, Point, Span
from pytest_nurb.geometry.triangles import normals_of, triangles_of
from pytest_nurb.geometry.verdict import HOLDS, Verdict, at_least, at_most, equal, fault

# Far below any film a part can hold, and far above the rounding of a boolean.
_NOTHING = 1e-8
_FLAT = np.cos(np.radians(0.5))
_NARROW_REACH = 0.35


class Part:
    """One solid, in the coordinates it was modelled in. Nothing here depends on its face types."""

    def __init__(self, body: Manifold, without_tops: Points | None = None) -> None:
        self.body, self._without_tops = body, without_tops
        self.shared: dict[object, tuple[object, Any]] = {}
        """What each `@shared` function found out about it, and at which size."""
        self._levels: dict[Facing, Points] = {}
        self._flats: dict[tuple[Facing, float], Region] = {}
        self._upright = {axis: body.transform(upright(axis)) for axis in Axis}

    @cached_property
    def box(self) -> Box:
        return Box.from_bounds(self.body.bounding_box())

    @cached_property
    def volume(self) -> float:
        return float(self.body.volume())

    @property
    def bed(self) -> float:
        return self.box.z.low

    @property
    def top(self) -> float:
        return self.box.z.high

    def section(self, axis: Axis, at: float) -> Region:
        """The material in a plane across `axis`."""
        return from_contours(self._upright[axis].slice(at))

    def shadow(self, axis: Axis, within: Span | None = None) -> Region:
        """Everything in the way when looking along `axis`, however thin."""
        body = self._upright[axis]
        if within:
            body = body.trim_by_plane((0, 0, 1), within.low).trim_by_plane((0, 0, -1), -within.high)
        return from_contours(body.project())

    def backed(self, region: Region, axis: Axis, within: Span) -> Region:
        """The share of `region` that is material all the way through `within`."""
        slab = self.box.inset(-1).but(**{axis.name.lower(): within})
        air = (block(slab) - self.body).transform(upright(axis))
        return region.intersection(self.shadow(axis)).difference(from_contours(air.project()))

    def spans(self, axis: Axis, through: tuple[float, float]) -> list[Span]:
        """The stretches of material along one line."""
        reach = self.box.along(axis).inset(-1)
        hits = self.body.ray_cast(axis.point(reach.low, through), axis.point(reach.high, through))
        ends = [hit.position[axis] for hit in hits]
        return [Span(*pair) for pair in zip(ends[::2], ends[1::2], strict=False)]

    def levels(self, facing: Facing) -> list[float]:
        """Where the flat faces that look this way lie, from the lowest coordinate up."""
        if facing not in self._levels:
            heights = self._flat_triangles(facing)[:, :, facing.axis].mean(axis=1)
            self._levels[facing] = heights[np.unique(heights.round(2), return_index=True)[1]]
        return list(self._levels[facing].tolist())

    def flat(self, facing: Facing, level: float) -> Region:
        """All flat surface that looks this way at this level, however it is split into faces."""
        if (facing, level) not in self._flats:
            triangles = self._flat_triangles(facing)
            near = np.abs(triangles[:, :, facing.axis] - level).max(axis=1) <= PLAY
            outlines = np.ascontiguousarray(triangles[near][:, :, list(facing.axis.across)])
            self._flats[facing, level] = from_contours(CrossSection.non_zero(list(outlines)))
        return self._flats[facing, level]

    def main_level(self, facing: Facing, over: Region, expected: float) -> float:
        """Where the main flat surface over a region lies. Of several, the least surprising."""
        areas = {at: self.flat(facing, at).intersection(over).area for at in self.levels(facing)}
        least = max(0.5, max(areas.values(), default=0) / 3)
        main = [at for at, area in areas.items() if area >= least]
        return min(main, key=lambda at: abs(at - expected), default=expected)

    def voids(self, within: Box) -> Gauge:
        """The sealed cavities in a box. Add them to a gauge that leaves room for polish."""
        return self._voids ^ block(within)

    def measures(self, axis: Axis, expected: float, narrow: float | None = None) -> Verdict:
        """The bounding box has this size. A miss may lie anywhere along it, so it has no place."""
        size, about = self.box.along(axis).size, f"along {axis.name}"
        return equal(expected, size, self.box.middle, about, narrow)

    def reaches(self, axis: Axis, least: float, narrow: float | None = None) -> Verdict:
        """The bounding box has at least this size."""
        size, about = self.box.along(axis).size, f"along {axis.name}"
        return at_least(least, size, self.box.middle, about, narrow=narrow)

    def stops_within(self, axis: Axis, most: float, narrow: float | None = None) -> Verdict:
        """The bounding box has at most this size. The witness is the material beyond it."""
        extent = self.box.along(axis)
        end = axis.point(extent.high, [self.box.along(each).middle for each in axis.across])
        verdict = at_most(most, extent.size, end, f"along {axis.name}", narrow=narrow)
        beyond = self.box.but(**{axis.name.lower(): Span(extent.low + most, extent.high)})
        return verdict or verdict.showing(block(beyond) ^ self.body)

    def rests_on(self, facing: Facing, area: float, narrow: float | None = None) -> Verdict:
        """The outermost side in this direction has at least this much flat area."""
        level = self.box.along(facing.axis).end(facing.sign)
        at = facing.axis.point(level, [self.box.along(a).middle for a in facing.axis.across])
        flat = self.flat(facing, level)
        # Faceting shortens a round outline's area by about this share.
        verdict = at_least(area, flat.area, at, "mm² flat", area * 1e-3, narrow)
        return verdict or verdict.showing(prism(flat, facing.axis, Span.around(level, 0.1)))

    def flat_over(
        self,
        region: Region,
        facing: Facing,
        height: float,
        about: str,
        narrow: float = _NARROW_REACH,
    ) -> Verdict:
        """The whole region is flat surface, this far above the part's low side.

        It misses by how far the surface is off that height, or by the width of what is missing.
        """
        datum = self.box.along(facing.axis).low
        wanted = datum + height
        missing = region.difference(self.flat(facing, wanted))
        if region.is_empty:
            return fault("a flat surface", "no room for one", self.box.middle, about)
        if missing.area < 1e-6:
            return HOLDS
        left = 1 - missing.area / region.area
        width = missing.area / region.length / left if left > 1e-6 else math.inf
        miss = min(width, self._departure(missing, facing, wanted) - PLAY)
        if missing.area > region.area / 2:
            level = self.main_level(facing, region, wanted)
            at = facing.axis.point(level, middle(region))
            if not (placed := equal(height, level - datum, at, f"height of {about}")):
                between = prism(missing, facing.axis, Span.between(level, wanted))
                return placed.missed_by(miss, narrow).showing(between)
        at = facing.axis.point(wanted, spot(pieces(missing)[0]))
        verdict = fault("a flat surface", f"{missing.area:.3g} mm² of it missing", at, about)
        patch = prism(missing, facing.axis, Span.around(wanted, 0.1))
        return verdict.missed_by(max(miss, PLAY / 10), narrow).showing(patch)

    def clear_of(self, gauge: Gauge, about: str, narrow: float = _NARROW_REACH) -> Verdict:
        """The gauge is wholly empty. It misses by how far material reaches into the gauge."""
        material = gauge ^ self.body
        if material.volume() <= _NOTHING:
            return HOLDS
        size, at = largest_lump(material.decompose())
        verdict = fault("open space", f"material ({size})", at, about).showing(material)
        return verdict.missed_by(reach_into(gauge, material, gauge - self.body, at), narrow)

    def fills(
        self,
        gauge: Gauge,
        about: str,
        apart_from: Iterable[Gauge] = (),
        narrow: float = _NARROW_REACH,
    ) -> Verdict:
        """The gauge is wholly solid, apart from what lies in those others.

        It misses by how far a gap reaches into the gauge, or by the gap's length if that is less.
        """
        if gauge.is_empty():
            return fault("solid material", "no room for any", self.box.middle, about)
        gaps, spared = gauge - self.body, list(apart_from)
        # Taken from the gaps, which is far quicker than from the gauge: little is left to cut.
        for allowed in spared:
            gaps = gaps if gaps.is_empty() else gaps - allowed
        if gaps.volume() <= _NOTHING:
            return HOLDS
        size, at = largest_lump(each := gaps.decompose())
        verdict = fault("solid material", f"a gap ({size})", at, about).showing(gaps)
        if (solid := gauge ^ self.body).is_empty():
            return verdict
        # A bubble weakens the part little, however deep it lies.
        longest = max(np.ptp(np.reshape(gap.bounding_box(), (2, 3)), axis=0).max() for gap in each)
        reach = reach_into(gauge - union(spared), gaps, solid, at)
        return verdict.missed_by(min(reach, longest), narrow)

    def _departure(self, region: Region, facing: Facing, level: float) -> float:
        """How far the surface over a region stands above this level, or sinks below it."""
        axis, far = facing.axis, facing.sign * max(self.box.along(each).size for each in Axis)
        proud = prism(region, axis, Span.between(level, level + far)) ^ self.body
        sunk = prism(region, axis, Span.between(level, level - far)) - self.body
        lumps = (piece for piece in proud.decompose() + sunk.decompose() if piece.volume() > 1e-6)
        extents = (Box.from_bounds(piece.bounding_box()).along(axis) for piece in lumps)
        return max((s.size for s in extents if s.low - PLAY <= level <= s.high + PLAY), default=0)

    @cached_property
    def _voids(self) -> Gauge:
        corners = self.body.to_mesh64().tri_verts
        if not groups(self.body.num_vert(), corners[:, :2].ravel(), corners[:, 1:].ravel()).any():
            return Manifold()  # one unbroken surface has no air inside it
        air = (block(self.box.inset(-1)) - self.body).decompose()
        return union(piece for piece in air if piece.bounding_box()[0] >= self.box.x.low)

    @cached_property
    def triangles(self) -> Points:
        return triangles_of(self.body)

    @property
    def may_overhang(self) -> Points:
        """Its triangles, but for a coarse top's, among which a needle can face any way."""
        return self.triangles if self._without_tops is None else self._without_tops

    @cached_property
    def _normals(self) -> Points:
        normals = normals_of(self.triangles)
        return np.asarray(normals / np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-12))

    def _flat_triangles(self, facing: Facing) -> Points:
        return np.asarray(self.triangles[self._normals[:, facing.axis] * facing.sign > _FLAT])


def largest_lump(lumps: list[Gauge]) -> tuple[str, Point]:
    """The size of the largest, in words, and a point in it."""
    worst = max(lumps, key=lambda piece: piece.volume())
    box = Box.from_bounds(worst.bounding_box())
    return " × ".join(f"{box.along(axis).size:.2f}" for axis in Axis), _inside(worst, box)


def _inside(piece: Gauge, box: Box) -> Point:
    section = from_contours(piece.slice(box.z.middle))
    if not pieces(section) or shapely.contains_xy(section, box.x.middle, box.y.middle):
        return box.middle
    return Axis.Z.point(box.z.middle, spot(section))
