"""The rule `floating`: a low point of the part that has nothing to start on."""

import numpy as np
import scipy

from pytest_nurb.geometry.links import groups
from pytest_nurb.geometry.regions import Points, circle_points
from pytest_nurb.geometry.space import CHORD, Point, Z
from pytest_nurb.geometry.verdict import fault
from pytest_nurb.grading.findings.finding import STRIP, Fault, Ruling
from pytest_nurb.grading.findings.overhang import NOT_STEEP, overhang_of
from pytest_nurb.grading.findings.surface import ON_BED, Indices, Surface, point, remembered, unit

_LEVEL = 1e-6
_UNDERFOOT = np.c_[circle_points((0, 0), 0.05, 8), np.full(8, -0.02)]
# nurb takes material this far below for support.
_GAP = 0.5
_NARROW = 3.0


def floating(surface: Surface, at: Point | None) -> list[Ruling]:
    lows = _lows(surface)
    if at is None:
        return [lows.ruling(vertex) for vertex in lows.suspects()]
    distances = np.linalg.norm(surface.vertices - at, axis=1)
    distances[~lows.used] = np.inf
    return [lows.ruling(int(distances.argmin()))]


class _Lows:
    def __init__(self, surface: Surface) -> None:
        self.surface, count = surface, len(surface.vertices)
        starts, ends = surface.starts, surface.ends
        self.heights = surface.vertices[:, Z] - surface.bed
        climbs = self.heights[ends] - self.heights[starts]
        self.used = np.bincount(starts, minlength=count) > 0
        self.descends = np.bincount(starts[climbs < -_LEVEL], minlength=count) > 0
        self.level = np.abs(climbs) <= _LEVEL
        self.plateau_of = groups(count, starts[self.level], ends[self.level])
        down = climbs <= _LEVEL
        links = np.ones(down.sum()), (starts[down], ends[down])
        self.downhill = scipy.sparse.csr_array(links, (count, count))
        meetings = np.unique(starts * len(surface.faces) + np.repeat(surface.face_of, 3))
        self.is_corner = np.bincount(meetings // len(surface.faces), minlength=count) >= 3

    def suspects(self) -> Indices:
        """The low corners with air below, and one point of each low stretch that has no corner."""
        low = np.flatnonzero(self.used & ~self.descends & (self.heights > ON_BED))
        low = low[~self.surface.holds(self.surface.vertices[low] - (0, 0, _GAP))]
        low = np.array([vertex for vertex in low.tolist() if not self._grounded(vertex)], dtype=int)
        _, firsts = np.unique(self.plateau_of[low], return_index=True)
        return np.union1d(low[firsts], low[self.is_corner[low]])

    def ruling(self, vertex: int) -> Ruling:
        reached = scipy.sparse.csgraph.breadth_first_order(
            self.downhill, vertex, return_predecessors=False
        )
        lowest = reached[self.heights[reached].argmin()]
        if not self._grounded(lowest):
            start = lowest if self.heights[lowest] < self.heights[vertex] - _LEVEL else vertex
            return self._fault(start, self.heights[start] + STRIP)
        plateau = self.plateau_of == self.plateau_of[vertex]
        if self.descends[vertex] or self.heights[vertex] <= ON_BED:
            return "the point is on the bed, or the surface goes on down from it"
        surface = self.surface
        around = np.unique(surface.face_of[(surface.corners == vertex).any(axis=1)])
        steep = [ruling for n in around if (ruling := overhang_of(surface.faces[n])) != NOT_STEEP]
        if steep and not any(isinstance(each, Fault) and each.severity == "fail" for each in steep):
            return "the point is on a bridge or a small ledge"
        offsets = surface.vertices[plateau & self.descends] - surface.vertices[vertex]
        reach = np.linalg.norm(offsets, axis=1).min(initial=np.inf)
        if not steep and (reach <= STRIP or np.isinf(reach) or _between(offsets)):
            return "the point is on a level edge that is held close by, or at both ends"
        return self._fault(vertex, reach if np.isfinite(reach) else STRIP)

    def _fault(self, vertex: int, reach: float) -> Fault:
        """nurb counts each corner. Any other point is only there for a seam or a split."""
        vertices, plateau = self.surface.vertices, self.plateau_of[vertex]
        corners = np.flatnonzero((self.plateau_of == plateau) & self.is_corner & ~self.descends)
        key = "plateau", int(plateau)
        if len(corners):
            vertex = corners[np.linalg.norm(vertices[corners] - vertices[vertex], axis=1).argmin()]
            key = "corner", int(vertex)
        found = f"one that starts on air, {self.heights[vertex]:.2f} up"
        verdict = fault("each layer to rest on the one below", found, point(vertices[vertex]))
        return Fault(verdict.missed_by(max(reach - STRIP, CHORD), _NARROW), key, "fail")

    def _grounded(self, vertex: int) -> bool:
        """On the bed or on material. Coarse facets can show a low point beside a wall, too."""
        return bool(
            self.heights[vertex] <= ON_BED
            or self.surface.holds(self.surface.vertices[vertex] + _UNDERFOOT).any()
        )


_lows = remembered(_Lows)


def _between(offsets: Points) -> bool:
    """Whether two of these lie in opposite directions."""
    directions = unit(offsets)
    return bool((directions @ directions.T).min() < -0.99)
