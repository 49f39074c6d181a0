"""How much of a part's length does something: retains a bundle, or supports a pole."""

import itertools
from collections.abc import Callable
from typing import TypeVar

import numpy as np
import shapely

from pytest_nurb.geometry.part import Part
from pytest_nurb.geometry.regions import Region, alike, thick
from pytest_nurb.geometry.space import PLAY, Axis, Facing, Span
from pytest_nurb.geometry.triangles import normals_of

_EVEN_CELLS = 20
_PRECISION = 0.005
_STRAIGHT = 1e-7

Found = TypeVar("Found")


class Slices:
    """Sections along an axis, holding only material of at least a given thickness."""

    def __init__(self, part: Part, axis: Axis, thickness: float) -> None:
        self._part, self._axis, self._thickness = part, axis, thickness
        self._cut: dict[float, Region] = {}
        self._by_outline: list[tuple[Region, Region]] = []
        corners = part.triangles
        self._starts, self._ends = corners[:, :, axis].min(axis=1), corners[:, :, axis].max(axis=1)
        self._shadows = np.abs(normals_of(corners)[:, axis]) / 2
        self._extent = extent = part.box.along(axis)
        # Every flat step bounds a cell, so no rib or slot can hide between two stations.
        steps = [at for sign in (1, -1) for at in part.levels(Facing(axis, sign))]
        bounds = np.unique(np.r_[np.linspace(*extent, _EVEN_CELLS + 1), steps].round(3))
        self.widths = np.diff(bounds)
        self.stations: list[float] = (bounds[:-1] + 0.49 * self.widths).tolist()
        self.sections = [self.at(station) for station in self.stations]

    def at(self, station: float) -> Region:
        if station not in self._cut:
            nearest = min(self._cut, key=lambda cut: abs(cut - station), default=None)
            if nearest is not None and self._is_straight(Span.between(nearest, station)):
                return self._cut[nearest]
            self._cut[station] = self._thickened(self._part.section(self._axis, station))
        return self._cut[station]

    def _is_straight(self, stretch: Span) -> bool:
        """Two sections differ by no more than the shadows of the facets between them."""
        between = (self._starts <= stretch.high) & (self._ends >= stretch.low)
        return bool(self._shadows @ between < _STRAIGHT)

    def _thickened(self, outline: Region) -> Region:
        for seen, section in self._by_outline:
            if alike(seen, outline):
                return section
        section = thick(shapely.simplify(outline, _STRAIGHT), self._thickness)
        shapely.prepare(section)
        self._by_outline.append((outline, section))
        return section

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
        stations = [self._extent.low, *self.stations, self._extent.high]
        truth = [False, *self.each(holds), False]
        runs = [
            (group[0], group[-1])
            for held, indices in itertools.groupby(range(len(truth)), truth.__getitem__)
            if held and (group := list(indices))
        ]
        sure = self._total([Span(stations[first], stations[last]) for first, last in runs])
        if sure >= enough:
            return sure

        def edge(inside: float, outside: float) -> float:
            while abs(inside - outside) > _PRECISION:
                between = (inside + outside) / 2
                inside, outside = (
                    (between, outside) if holds(self.at(between)) else (inside, between)
                )
            return (inside + outside) / 2

        return self._total(
            [
                Span(edge(stations[a], stations[a - 1]), edge(stations[b], stations[b + 1]))
                for a, b in runs
            ]
        )

    def _total(self, runs: list[Span]) -> float:
        return sum(run.size for run in runs if run.size >= self._thickness - PLAY)
