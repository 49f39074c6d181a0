"""Whether a part cradles a pole that runs along Y."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
import shapely
from numpy.typing import NDArray

from pytest_nurb.geometry import (
    PLAY,
    TOLERANCE,
    Part,
    Point,
    Point2,
    Region,
    Slices,
    Span,
    Verdict,
    Y,
    at_least,
    circle_points,
    fault,
    nearest_points,
    prism,
    rectangle,
)

_STEPS = 1440


@dataclass(frozen=True)
class Pole:
    part: Part
    centre: Point2
    diameter: float

    def clears(self, gap: float) -> Verdict:
        nearest = self._nearest()
        found = math.dist(nearest, self.centre) - self.diameter / 2
        return at_least(gap, found, Y.point(self.part.box.y.middle, nearest), "gap round the pole")

    def drops_in(self) -> Verdict:
        x, z = self.centre
        above = rectangle(Span.around(x, self.diameter - PLAY), Span(z, self.part.top + 1))
        return self.part.clear_of(prism(above, Y, self.part.box.y.inset(-1)), "the pole's way down")

    def supported(self, arc: float, within: float, thickness: float, share: float) -> Verdict:
        """One arc of the surface, in degrees, is near thick material over a share of the length."""
        radius = self.diameter / 2
        surface = shapely.points(circle_points(self.centre, radius, _STEPS))
        # The tolerance on `within` also stretches the arc at both ends. Take that back.
        steps = round((arc + math.degrees(2 * TOLERANCE / radius)) / 360 * _STEPS)

        @cache
        def near(section: Region) -> NDArray[np.bool_]:
            return np.asarray(shapely.dwithin(section, surface, within + PLAY))

        slices = Slices(self.part, Y, thickness)
        runs = _runs(np.array(slices.each(near)))
        starts = runs > steps
        lengths = slices.widths @ starts
        if not starts.any():
            station, start = np.unravel_index(runs.argmax(), runs.shape)
            widest = runs.max()
            expected = f"a {arc:g}° arc within {within:g} of material {thickness:g} thick"
            found = f"{max(0, widest - 1 - steps + arc / 360 * _STEPS) * 360 / _STEPS:.1f}°"
            return fault(expected, found, self._on_surface(slices.stations[station], int(start)))
        # Of the equally long arcs, the middle one is the furthest from either end of the cradle.
        longest = np.flatnonzero(lengths >= lengths.max() - 1e-6)
        first = int(longest[len(longest) // 2])
        chosen = np.arange(first, first + steps + 1) % _STEPS
        needed = share * self.part.box.y.size
        length = slices.length(lambda section: bool(near(section)[chosen].all()), needed)
        at = self._on_surface(self.part.box.y.middle, first + steps // 2)
        return at_least(needed, length, at, f"length with a {arc:g}° arc of support")

    def _nearest(self) -> Point2:
        """The point of the part's shadow that is nearest to the axis, without drawing it."""
        if self.part.spans(Y, self.centre):
            return self.centre
        feet = nearest_points(self.part.triangles[:, :, list(Y.across)] - self.centre)
        x, z = feet[(feet**2).sum(axis=1).argmin()] + self.centre
        return float(x), float(z)

    def _on_surface(self, station: float, step: int) -> Point:
        return Y.point(
            station, circle_points(self.centre, self.diameter / 2, _STEPS)[step % _STEPS]
        )


def _runs(flags: NDArray[np.bool_]) -> NDArray[np.int64]:
    """For each entry of each circular row, how many in a row are true from it on."""
    twice = np.concatenate([flags, flags], axis=1)
    index = np.arange(twice.shape[1])
    stops = np.where(twice, twice.shape[1], index)
    next_stop = np.minimum.accumulate(stops[:, ::-1], axis=1)[:, ::-1]
    return np.asarray((next_stop - index)[:, : flags.shape[1]])
