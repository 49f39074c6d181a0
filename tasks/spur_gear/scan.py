"""Where evenly spaced lines cross a flat region."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from pytest_nurb.geometry import Points


class Stretches(NamedTuple):
    """One stretch of each line. Both ends are NaN where a line misses the region."""

    low: Points
    high: Points


def widest(rings: Iterable[Points], levels: Points) -> Stretches:
    """The widest unbroken stretch of the second coordinate, at each level of the first."""
    lines, places = _crossings(_sides(rings), levels)
    lines, lows, highs = lines[::2], places[::2], places[1::2]
    order = np.lexsort((highs - lows, lines))
    last = order[np.diff(lines[order], append=len(levels)) > 0]
    low, high = np.full((2, len(levels)), np.nan)
    low[lines[last]], high[lines[last]] = lows[last], highs[last]
    return Stretches(low, high)


def outermost(rings: Iterable[Points], levels: Points) -> Stretches:
    """From the first side crossed to the last. A spike between two levels counts at the nearer."""
    sides = _sides(rings)
    lines, places = _crossings(sides, levels)
    corners = sides[:, :2]
    nearest = np.rint((corners[:, 0] - levels[0]) / (levels[1] - levels[0])).astype(int)
    within = (nearest >= 0) & (nearest < len(levels))
    lines, places = np.r_[lines, nearest[within]], np.r_[places, corners[within, 1]]
    low, high = np.full((2, len(levels)), np.nan)
    np.fmin.at(low, lines, places)
    np.fmax.at(high, lines, places)
    return Stretches(low, high)


def _sides(rings: Iterable[Points]) -> Points:
    sides = [np.hstack([ring, np.roll(ring, -1, axis=0)]) for ring in rings]
    return np.concatenate([np.empty((0, 4)), *sides])


def _crossings(sides: Points, levels: Points) -> tuple[np.ndarray, Points]:
    """Each crossing's line and place, in order. Rings give every line an even number."""
    u0, v0, u1, v1 = sides.T
    first, last = np.searchsorted(levels, [np.minimum(u0, u1), np.maximum(u0, u1)])
    counts = last - first
    side = np.repeat(np.arange(len(counts)), counts)
    lines = np.arange(len(side)) + (first - counts.cumsum() + counts)[side]
    places = v0[side] + (levels[lines] - u0[side]) / (u1 - u0)[side] * (v1 - v0)[side]
    order = np.lexsort((places, lines))
    return lines[order], places[order]
