"""A part as a printer builds it up: its layers, without what is too thin to lay down."""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import numpy as np
from manifold3d import CrossSection, JoinType, OpType

from pytest_nurb.geometry.gauges import Gauge, union
from pytest_nurb.geometry.part import Part
from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.space import ASIDE, PLAY, Z
from pytest_nurb.geometry.triangles import normals_of

LAYER = 0.2
LINE = 0.4

ROUGH = 0.01
"""How far a layer's outline may lie from the part's section. Offsets are slow in its corners."""

NOTHING = CrossSection()

_HALF_LINE = (LINE - PLAY) / 2
_UPRIGHT = 1e-5
_SHALLOW = math.sin(math.radians(50))
_JUST = 1e-4
_MOST_WAISTS = 3
_BANDS = 20
# Where a feather edge is barely a line thick, it breaks up into specks of up to this size.
_SPECK = 1.0

Found = TypeVar("Found")
Stack = list[CrossSection]
"""One flat region for each layer, from the bed up. Layers that are alike share one object."""


class Layers:
    """Each layer is the section at half its height, as in a slicer.

    Material is laid where a line fits in it on two layers running. So a foil is dropped even if
    it lies on a slicing plane, a notch counts even if it lies between two, and the least thickness
    is about `LINE` in every direction.
    """

    def __init__(self, part: Part) -> None:
        self.part = part
        count = math.ceil(part.box.z.size / LAYER)
        self.heights: list[float] = (part.bed + ASIDE + LAYER * (np.arange(count) + 0.5)).tolist()
        normals = normals_of(part.triangles)
        self.facing_up = normals[:, Z] / np.linalg.norm(normals, axis=1).clip(1e-30)
        """For each of the part's triangles: 1 for a floor, 0 for a wall and -1 for a ceiling."""
        exact = self._sections()
        self.sections = each(lambda section: section.simplify(ROUGH), exact)
        self._cores = _pieces(each(_core, self._waists(), above(self.sections)))
        thick = each(lambda *cores: _regrown(joined(cores)), [NOTHING] * count, *self._cores)
        self.thin = each(_thin, exact, self.sections, thick, below(thick))
        """What the sections hold that is not laid."""
        self.laid = each(_laid, self.sections, self.thin)

    @property
    def piece_count(self) -> int:
        return len(self._cores)

    def piece(self, index: int) -> Gauge:
        """One of the separate pieces that are laid. The largest is the first."""
        cores = self._cores[index]
        # In a few bands, since a prism for each layer of a tall part takes long to join.
        band = math.ceil(sum(not core.is_empty() for core in cores) / _BANDS)
        stack: Stack = []
        for first in range(0, len(cores), band):
            stack += [_regrown(joined(cores[first : first + band]).simplify(ROUGH))] * band
        return self.solid(stack[: len(cores)], -LAYER, 2 * LAYER) ^ self.part.body

    def solid(self, stack: Stack, low: float = -LAYER / 2, high: float = LAYER / 2) -> Gauge:
        """Each region, drawn out between these heights about its slicing plane."""
        prisms = []
        for _, run in itertools.groupby(range(len(stack)), lambda index: id(stack[index])):
            first, *rest = run
            if not stack[first].is_empty():
                prism = stack[first].extrude(len(rest) * LAYER + high - low)
                prisms.append(prism.translate((0, 0, self.heights[first] + low)))
        return union(prisms)

    def _sections(self) -> Stack:
        """A layer is cut afresh only if a leaning facet lies between it and the last."""
        heights = self.part.triangles[np.abs(self.facing_up) > _UPRIGHT, :, Z]
        starts, ends = np.sort(heights.min(axis=1)), np.sort(heights.max(axis=1))
        planes = np.array(self.heights)
        changes = np.searchsorted(starts, planes[1:], "right") > np.searchsorted(ends, planes[:-1])
        sections: Stack = []
        for height, changed in zip(self.heights, [True, *changes], strict=True):
            sections.append(self.part.body.slice(height) if changed else sections[-1])
        return sections

    def _waists(self) -> Stack:
        """Each section, less any slit or notch that lies between its plane and the next.

        There a floor ends, and a ceiling starts at or just over it.
        """
        heights = self.part.triangles[:, :, Z]
        floors = np.sort(heights[self.facing_up > _SHALLOW].max(axis=1))
        ceilings = np.unique(heights[self.facing_up < -_SHALLOW].min(axis=1).round(6))
        ceilings = ceilings[ceilings > self.heights[0]]
        levels = np.searchsorted(self.heights, ceilings) - 1
        passed = np.searchsorted(floors, [np.take(self.heights, levels), ceilings + _JUST])
        waists = list(self.sections)
        for level in np.unique(levels[passed[1] > passed[0]]):
            for height in ceilings[(passed[1] > passed[0]) & (levels == level)][:_MOST_WAISTS]:
                waist = self.part.body.slice(height - _JUST).simplify(ROUGH)
                waists[level] = waists[level] ^ waist
        return waists


def each(measure: Callable[..., Found], *stacks: Sequence[CrossSection]) -> list[Found]:
    """What `measure` makes of each layer of the stacks. It is asked once about a run of alike."""
    found: list[Found] = []
    last = None
    for regions in zip(*stacks, strict=True):
        key = list(map(id, regions))
        found.append(found[-1] if key == last else measure(*regions))
        last = key
    return found


def above(stack: Stack, by: int = 1) -> Stack:
    return [*stack, *[NOTHING] * by][by:]


def below(stack: Stack, by: int = 1) -> Stack:
    return [*[NOTHING] * by, *stack][:-by]


def widened(region: CrossSection, by: float) -> CrossSection:
    """Square corners stay square."""
    return region if region.is_empty() else region.offset(by, JoinType.Miter)


def joined(regions: Iterable[CrossSection]) -> CrossSection:
    distinct = list({id(each): each for each in regions if not each.is_empty()}.values())
    if len(distinct) > 1:
        return CrossSection.batch_boolean(distinct, OpType.Add)
    return distinct[0] if distinct else NOTHING


def without(region: CrossSection, *others: CrossSection) -> CrossSection:
    for other in others:
        if not (region.is_empty() or other.is_empty()):
            region -= other
    return NOTHING if region.is_empty() else region


def sides_of(region: CrossSection) -> tuple[Points, Points]:
    """Where each side of its outlines starts, and where it ends."""
    rings = region.to_polygons() or [np.empty((0, 2))]
    ends = [stretch for ring in rings for stretch in (ring[1:], ring[:1])]
    return np.concatenate(rings), np.concatenate(ends)


def shadow(undersides: Points) -> CrossSection:
    """Of triangles that face down."""
    return CrossSection.non_zero(list(np.ascontiguousarray(undersides[:, ::-1, :2])))


def overlap(one: CrossSection, other: CrossSection) -> bool:
    return not (one ^ other).is_empty()


def _core(lower: CrossSection, upper: CrossSection) -> CrossSection:
    """Where the middle of a line can go on both layers."""
    both = lower if lower is upper else (lower ^ upper).simplify(ROUGH / 10)
    return widened(both, -_HALF_LINE).simplify(ROUGH / 10)


def _regrown(core: CrossSection) -> CrossSection:
    return widened(core, _HALF_LINE + 3 * ROUGH)


def _thin(exact: CrossSection, rough: CrossSection, *thick: CrossSection) -> CrossSection:
    # The rough outline is quicker to cut, but a foil can vanish from it.
    vanished = _perimeter(exact) - _perimeter(rough) > 2 * LINE
    return without(exact if vanished else rough, *thick)


def _perimeter(region: CrossSection) -> float:
    starts, ends = sides_of(region)
    return float(np.hypot(*(ends - starts).T).sum())


def _laid(section: CrossSection, thin: CrossSection) -> CrossSection:
    return section if thin.is_empty() else without(section, widened(thin, 2 * ROUGH))


def _pieces(cores: Stack) -> list[Stack]:
    """The cores of each connected piece, largest first, and without specks."""
    runs = [list(run) for _, run in itertools.groupby(range(len(cores)), lambda i: id(cores[i]))]
    islands = [cores[run[0]].decompose() for run in runs]
    boxes = [np.array([each.bounds() for each in level]).reshape(-1, 4) for level in islands]
    # For each island, those that it is joined to so far. Joined islands share one list.
    joins = {(run, n): [(run, n)] for run, level in enumerate(islands) for n in range(len(level))}
    for run in range(1, len(runs)):
        lower, upper = boxes[run - 1][:, None], boxes[run][None]
        gaps = np.maximum(lower[..., :2] - upper[..., 2:], upper[..., :2] - lower[..., 2:])
        for a, b in np.argwhere(gaps.max(axis=2) < LINE).tolist():
            fewer, more = sorted((joins[run - 1, a], joins[run, b]), key=len)
            if fewer is not more and _bonded(islands[run - 1][a], islands[run][b]):
                more += fewer
                joins |= dict.fromkeys(fewer, more)
    pieces = []
    for members in map(sorted, {id(each): each for each in joins.values()}.values()):
        corners = np.array([boxes[run][n] for run, n in members]).reshape(-1, 2)
        height = LAYER * (runs[members[-1][0]][-1] - runs[members[0][0]][0])
        if max(height, *np.ptp(corners, axis=0)) < _SPECK:
            continue
        piece = [NOTHING] * len(cores)
        for run, group in itertools.groupby(members, lambda member: member[0]):
            own = [islands[run][n] for _, n in group]
            region = cores[runs[run][0]] if len(own) == len(islands[run]) else joined(own)
            piece[runs[run][0] : runs[run][-1] + 1] = [region] * len(runs[run])
        pieces.append(piece)
    return sorted(pieces, key=lambda piece: -sum(each(CrossSection.area, piece)))


def _bonded(lower: CrossSection, upper: CrossSection) -> bool:
    """Cores on either side of the finest slit are a line apart, so none that are nearer can be."""
    for one, other in ((lower, upper), (upper, lower)):
        corners = one.to_polygons()[0]
        if any(other.winding_number(corners[:: 1 + len(corners) // 8])):
            return True
    return overlap(lower, upper) or overlap(lower.offset(LAYER + ROUGH, quality=12), upper)
