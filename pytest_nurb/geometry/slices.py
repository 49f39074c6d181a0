"""How much of a part's length does something: retains a bundle, or supports a pole."""

import copy
import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from typing import TypeVar

import numpy as np
import shapely
from manifold3d import CrossSection, JoinType, Manifold, OpType

from pytest_nurb.geometry.gauges import prism
from pytest_nurb.geometry.part import Part
from pytest_nurb.geometry.regions import (
    ALIKE,
    Points,
    Region,
    alike,
    from_contours,
    grow,
    middle,
    pieces,
    sides_for,
    simplified,
    thick,
    to_contours,
)
from pytest_nurb.geometry.space import CHORD, PLAY, Axis, Box, Facing, Point, Span
from pytest_nurb.geometry.triangles import normals_of

_EVEN_CELLS = 20
_FINE_CELL = 0.25
_PRECISION = 0.005
_STRAIGHT = 1e-7
_SLIVER = 1e-3
_WHOLE = 1e-9

Found = TypeVar("Found")


class _Outline:
    """A section as it was cut. Slices of every thickness share it."""

    def __init__(self, region: Region) -> None:
        self.region, self.area = region, region.area
        self._thick: dict[float, Region] = {}

    @cached_property
    def simple(self) -> Region:
        return simplified(self.region, CHORD / 4)

    def thick(self, thickness: float) -> Region:
        if thickness not in self._thick:
            # What loses nothing to one thickness loses nothing to a smaller one.
            thicker = (kept for other, kept in self._thick.items() if other > thickness)
            whole = next((kept for kept in thicker if self.simple.area - kept.area < _WHOLE), None)
            self._thick[thickness] = whole or thick(self.simple, thickness)
        return self._thick[thickness]


def _shared_by(outlines: tuple[_Outline, ...]) -> _Outline:
    if len(outlines) == 1:
        return outlines[0]
    shared = shapely.intersection_all([each.simple for each in outlines])
    return _Outline(shapely.MultiPolygon(pieces(shared)))


class Slices:
    """Sections along an axis, holding only material of at least a given thickness."""

    def __init__(self, part: Part, axis: Axis, thickness: float) -> None:
        self._part, self._axis, self._thickness = part, axis, thickness
        self._cut: dict[float, _Outline] = {}
        self._outlines: list[_Outline] = []
        self._sections: dict[_Outline, Region] = {}
        self._shared_by = cache(_shared_by)
        self._within: Region | None = None
        self._swollen: dict[tuple[float, ...], CrossSection] = {}
        corners = part.triangles
        self._starts, self._ends = corners[:, :, axis].min(axis=1), corners[:, :, axis].max(axis=1)
        self._shadows = np.abs(normals_of(corners)[:, axis]) / 2
        self._extent = extent = part.box.along(axis)
        # Every flat step bounds a cell, so no rib or slot can hide between two stations.
        steps = [at for sign in (1, -1) for at in part.levels(Facing(axis, sign))]
        bounds = np.unique(np.r_[np.linspace(*extent, _EVEN_CELLS + 1), steps].round(3))
        self._divide_at(bounds)

    def _divide_at(self, bounds: Iterable[float]) -> None:
        self._bounds = np.fromiter(bounds, float)
        self.widths = np.diff(self._bounds)
        self.stations: list[float] = (self._bounds[:-1] + 0.49 * self.widths).tolist()

    def finer(self) -> "Slices":
        """With so many cuts that the sections of a slanting strut overlap."""
        bounds = [self._bounds[0]]
        for cell in itertools.starmap(Span, itertools.pairwise(self._bounds)):
            whole = cell.size <= _FINE_CELL or self._is_straight(cell.inset(_SLIVER))
            count = 1 if whole else math.ceil(cell.size / _FINE_CELL)
            bounds += np.linspace(*cell, count + 1)[1:].tolist()
        other = copy.copy(self)
        other._divide_at(bounds)
        return other

    def only(self, thickness: float, within: Region | None = None) -> "Slices":
        """The same cuts, holding material of another thickness, and none outside `within`."""
        shapely.prepare(within)
        other = copy.copy(self)
        other._thickness, other._within, other._sections = thickness, within, {}
        return other

    @property
    def sections(self) -> list[Region]:
        return [self.at(station) for station in self.stations]

    def at(self, station: float) -> Region:
        outline = self._outline_at(station)
        if outline not in self._sections:
            section = outline.thick(self._thickness)
            if self._within is not None and not self._within.covers(section):
                section = from_contours(to_contours(section) ^ to_contours(self._within))
            shapely.prepare(section)
            self._sections[outline] = section
        return self._sections[outline]

    def whole_at(self, station: float) -> Region:
        """The section with its thin material too, which is far quicker to get."""
        shapely.prepare(section := self._outline_at(station).simple)
        return section

    def common(self, length: float) -> Region:
        """Thick material that the largest sections all have, over this length or more."""
        outlines = [self._outline_at(station) for station in self.stations]
        chosen = np.zeros(len(outlines), dtype=bool)
        for index in np.argsort([-each.area for each in outlines], kind="stable"):
            chosen[index] = True
            runs = np.cumsum(~chosen)
            lengths = np.bincount(runs, self.widths * chosen)
            counted = chosen & (lengths[runs] >= self._thickness)
            if self.widths @ counted > length:
                used = tuple(dict.fromkeys(itertools.compress(outlines, counted)))
                return self._shared_by(used).thick(self._thickness)
        return shapely.Polygon()

    def _outline_at(self, station: float) -> _Outline:
        if station not in self._cut:
            nearest = min(self._cut, key=lambda cut: abs(cut - station), default=None)
            if nearest is not None and self._is_straight(Span.between(nearest, station)):
                self._cut[station] = self._cut[nearest]
            else:
                outline = _Outline(self._part.section(self._axis, station))
                near = (each for each in self._outlines if abs(each.area - outline.area) < ALIKE)
                seen = next((each for each in near if alike(each.region, outline.region)), None)
                if seen is None:
                    self._outlines.append(seen := outline)
                self._cut[station] = seen
        return self._cut[station]

    def _is_straight(self, stretch: Span) -> bool:
        """Two sections differ by no more than the shadows of the facets between them."""
        between = (self._starts <= stretch.high) & (self._ends >= stretch.low)
        return bool(self._shadows @ between < _STRAIGHT)

    @property
    def distinct(self) -> list[Region]:
        return list({id(section): section for section in self.sections}.values())

    def each(self, measure: Callable[[Region], Found]) -> list[Found]:
        """What `measure` finds at each station. It is asked once about sections that are alike."""
        found = {id(section): measure(section) for section in self.distinct}
        return [found[id(section)] for section in self.sections]

    def length(self, holds: Callable[[Region], bool], enough: float) -> float:
        """The length over which `holds` is true of the section; exact unless it is `enough`.

        A stretch shorter than the thickness is a thin fin, and does not count.
        """
        for ends in self._narrowing(self.each(holds), lambda station: holds(self.at(station))):
            if (sure := self._total(ends[..., 0])) >= enough:
                return sure
        return self._total(ends.mean(axis=2))

    def lasts(self, held: Iterable[bool], holds_at: Callable[[float], bool], enough: float) -> bool:
        """Whether a stretch is long `enough`, as in `length`. It stops as soon as that is certain.

        `held` is the answer at each of `stations`, and `holds_at` gives it at any other.
        """
        for ends in self._narrowing(held, holds_at):
            if self._total(ends[..., 0]) >= enough or self._total(ends[..., 1]) < enough:
                break
        return self._total(ends.mean(axis=2)) >= enough

    def _narrowing(
        self, held: Iterable[bool], holds_at: Callable[[float], bool]
    ) -> Iterator[Points]:
        """For both ends of each stretch that holds, a station in it and one beyond, ever closer."""
        stations = np.array([self._extent.low, *self.stations, self._extent.high])
        changes = np.flatnonzero(np.diff([False, *held, False])).reshape(-1, 2)
        pairs = stations[(changes[:, :, None] + np.array([[1, 0], [0, 1]])).reshape(-1, 2)]
        yield pairs.reshape(-1, 2, 2)
        while (gaps := np.ptp(pairs, axis=1)).max(initial=0) > _PRECISION:
            widest = pairs[gaps.argmax()]
            between = float(widest.mean())
            widest[0 if holds_at(between) else 1] = between
            yield pairs.reshape(-1, 2, 2)

    def stopping(self, diameter: float, length: float, within: Region) -> Region:
        """The centres in a region at which a rod along the axis meets material over `length`.

        As in `length`, thin fins do not count. A sloping end is placed to the nearest station.
        """
        window = to_contours(within)

        def grown(section: Region) -> CrossSection:
            # Shared with each `only`, since most sections lose nothing to another thickness.
            moments = () if section.is_empty else (section.area, *middle(section), *section.bounds)
            key = (diameter, *(round(each, 6) for each in moments))
            if key not in self._swollen:
                self._swollen[key] = swollen(section, diameter / 2 - CHORD)
            return self._swollen[key] ^ window

        met = self.each(grown)
        runs = [list(run) for _, run in itertools.groupby(range(len(met)), lambda n: id(met[n]))]
        widths = [float(self.widths[run].sum()) for run in runs]
        regions = [met[run[0]] for run in runs]
        covered = _covered_without_fins(regions, widths, self._thickness - PLAY, length)
        # The last of the offset closes the cracks between pieces that only abut.
        return from_contours(covered.offset(CHORD, JoinType.Miter))

    def loose(self, to: Region, station: float | None = None) -> Region:
        """Seen along the axis, what no chain of overlapping pieces joins to the one nearest `to`.

        Staggered slits leave pieces that overlap in that view, though only a thin strip joins them.
        """
        rows: list[list[shapely.Polygon]] = []
        gaps: dict[tuple[int, int], float] = {}
        for _, run in itertools.groupby(self.stations, lambda at: id(self.at(at))):
            stations = list(run)
            aside = 0 if station is None else min(abs(at - station) for at in stations)
            row = pieces(self.at(stations[0]))
            gaps |= {(len(rows), k): math.hypot(p.distance(to), aside) for k, p in enumerate(row)}
            rows.append(row)
        left = {n: dict(enumerate(row)) for n, row in enumerate(rows)}
        nearest = min(gaps.values(), default=0) + 2 * _PRECISION
        firm = [(n, left[n].pop(k)) for (n, k), gap in gaps.items() if gap <= nearest]
        for n, piece in firm:
            for beside in left.keys() & {n - 1, n + 1}:
                touching = [k for k, other in left[beside].items() if piece.intersects(other)]
                firm += [(beside, left[beside].pop(k)) for k in touching]
        if not (apart := [piece for row in left.values() for piece in row.values()]):
            return shapely.Polygon()
        held = shapely.union_all([piece for _, piece in firm])
        return grow(shapely.union_all(apart), PLAY).difference(grow(held, PLAY))

    def _total(self, stretches: Points) -> float:
        sizes = np.diff(stretches).ravel().tolist()
        return sum(size for size in sizes if size >= self._thickness - PLAY)


def swollen(region: Region, by: float) -> CrossSection:
    """Grown in steps: to close a round hole in one makes its every side cross every other."""
    contours = to_contours(region)
    for share in (0.5, 0.3, 0.13, 0.07):
        contours = contours.offset(share * by, quality=sides_for(by) // 2).simplify(CHORD / 2)
    return contours


def joined(region: Region, to: Region, thickness: float) -> Region:
    """The piece of a region that is nearest to `to`, up to any neck thinner than `thickness`."""
    radius = (thickness - PLAY) / 2
    cores = pieces(from_contours(to_contours(region).offset(-radius, quality=48)))
    if not cores:
        return shapely.Polygon()
    core = to_contours(min(cores, key=to.distance))
    return from_contours(core.offset(radius + PLAY, JoinType.Miter))


def neck_of(part: Part, view: Axis, firm: Region, beyond: Region) -> Point | None:
    """Where material leaves one region of the part's shadow on its way to another."""
    rest = min(pieces(part.shadow(view).difference(firm)), key=beyond.distance, default=None)
    if rest is None or not (seams := pieces(rest.intersection(grow(firm, 2 * PLAY)))):
        return None
    crossing = prism(min(seams, key=beyond.distance), view, part.box.along(view)) ^ part.body
    if crossing.is_empty():
        return None
    return Box.from_bounds(max(crossing.decompose(), key=Manifold.volume).bounding_box()).middle


def _stout(
    regions: list[CrossSection], widths: list[float], thickness: float
) -> Iterator[tuple[CrossSection, list[int]]]:
    """What neighbours in a row of regions share over `thickness`, and which of them keep it."""
    yield from ((regions[n], [n]) for n, width in enumerate(widths) if width >= thickness)
    for first, common in enumerate(regions[:-1]):
        ends = itertools.accumulate(widths[first + 1 :], initial=widths[first])
        count = next((n for n, total in enumerate(ends, 1) if total >= thickness and n > 1), 0)
        window = range(first, first + count)
        if thin := [index for index in window if widths[index] < thickness]:
            for index in window[1:]:
                common ^= regions[index]
            yield common, thin


def _covered_without_fins(
    regions: list[CrossSection], widths: list[float], thickness: float, enough: float
) -> CrossSection:
    stout = _stout(regions, widths, thickness)
    if enough <= thickness:  # whatever is no fin is long enough
        return CrossSection.batch_boolean([common for common, _ in stout], OpType.Add)
    kept = [CrossSection()] * len(regions)
    for common, keepers in stout:
        for index in keepers:
            kept[index] = common if kept[index].is_empty() else kept[index] + common
    return _covered(kept, widths, enough)


def _covered(regions: list[CrossSection], weights: list[float], enough: float) -> CrossSection:
    """Where the weights of the regions that overlap add up to `enough`."""
    covered, to_come = CrossSection(), sum(weights)
    # By the weight that each still lacks. They are rounded to bound their number.
    short: dict[int, tuple[float, CrossSection]] = {}
    for weight, whole in sorted(zip(weights, regions, strict=True), key=lambda pair: -pair[0]):
        short = {key: each for key, each in short.items() if each[0] <= to_come}
        if not short and to_come < enough:
            break
        to_come -= weight
        region = (whole - covered).simplify(CHORD / 4)
        for lack, earlier in [(enough, None), *short.values()]:
            both = region if earlier is None else region ^ earlier
            if both.area() < _SLIVER:
                continue
            if (left := lack - weight) <= 0:
                covered += both
            else:
                least, others = short.get(key := int(40 * left / enough), (left, CrossSection()))
                short[key] = min(least, left), others + both
    return covered
