"""A requirement that enough of the knob's height must meet, in walls that are thick enough."""

import functools
import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pytest_nurb.geometry import (
    HOLDS,
    NARROW,
    PLAY,
    Part,
    Region,
    Slices,
    Span,
    Verdict,
    Z,
    fault,
    middle,
    pieces,
    prism,
    spot,
)

WALL = 1.0
"""Thinner material does not count."""

# What is left of a margin that takes thinner walls to earn. Two lines of 0.4 still work.
_THINNER = {0.8: 0.7, 0.4: 0.35, 0.0: 0.1}
_NARROW_SHARE = 0.2

InSection = Callable[[Region, float], Verdict]
"""Judges a section, given its height."""


def short_of(verdict: Verdict, least: float, found: float, narrow: float) -> Verdict:
    """The verdict with the margin of this shortfall, which is 0 where nothing at all is found."""
    miss = (least - found) * (least - narrow) / found if found > 0 else math.inf
    return verdict.missed_by(miss, narrow)


class Layers:
    """A part's level sections, with and without its thin walls."""

    def __init__(self, part: Part) -> None:
        self.part = part
        self.thick = Slices(part, Z, WALL)
        self._thinner = functools.cache(lambda wall: self.thick.only(max(wall, PLAY)))

    def judge(self, measure: Callable[[Slices], Verdict], about: str) -> Verdict:
        """The verdict on thick material. If thin walls would have done, they are the fault."""
        verdict = measure(self.thick)
        only_thin = verdict.margin == 0
        for wall, share in _THINNER.items():
            if verdict.margin >= max(share, NARROW) or not self._has_thin:
                break
            thinner = measure(self._thinner(wall))
            margin = max(share * thinner.margin, verdict.margin)
            if thinner:
                return replace(self._too_thin(about), margin=margin)
            if only_thin and thinner.margin >= NARROW / 2:
                verdict = self._too_thin(about)
            verdict = replace(verdict, margin=margin)
        return verdict

    @functools.cached_property
    def _has_thin(self) -> bool:
        distinct = {id(self.thick.at(station)): station for station in self.thick.stations}
        return any(map(self._thin_at, distinct.values()))

    def _thin_at(self, height: float) -> Region | None:
        """The thin material there, if it is more than the tips of corners."""
        thin = self.part.section(Z, height) - self.thick.at(height)
        return thin if thin.area > 0.1 else None

    def _too_thin(self, about: str) -> Verdict:
        lost = zip(cells(self.thick), map(self._thin_at, self.thick.stations), strict=True)
        layers = [(cell, thin) for cell, thin in lost if thin]
        cell, thin = max(layers, key=lambda found: round(found[1].area * found[0].size, 2))
        wall = pieces(thin)[0]
        found = f"one about {2 * wall.area / wall.length:.2f} thick"
        at = Z.point(cell.middle, spot(wall))
        verdict = fault(f"walls at least {WALL} thick", found, at, about)
        heights = Span(layers[0][0].low, layers[-1][0].high)
        return verdict.showing(prism(wall, Z, heights) ^ self.part.body)


def cells(slices: Slices) -> list[Span]:
    """The heights that each station stands for."""
    lows = np.array(slices.stations) - 0.49 * slices.widths
    return [Span(low, low + width) for low, width in zip(lows, slices.widths, strict=True)]


def over_length(
    slices: Slices,
    length: float,
    measure: InSection,
    what: str,
    margin_of: Callable[[Region], float] | None = None,
) -> Verdict:
    """`measure` holds over this much of the height. A failure is the nearest way of missing it.

    `margin_of` may give a section's margin for less work than its whole verdict takes.
    """
    margin_of = functools.cache(margin_of or (lambda section: measure(section, 0.0).margin))
    met = slices.length(lambda section: margin_of(section) == 1, length)
    if met >= length - PLAY:
        return HOLDS
    margins = np.array(slices.each(margin_of))

    def shortened(verdict: Verdict, found: float) -> Verdict:
        return short_of(verdict, length - PLAY, found, _NARROW_SHARE * length)

    def too_short(found: float, index: int) -> Verdict:
        section, height = slices.sections[index], slices.stations[index]
        there = measure(section, height)
        at = there.at or Z.point(height, middle(section))
        verdict = fault(f"{what} over at least {length:.2f}", f"it over {found:.2f}", at)
        return shortened(replace(verdict, witness=there.witness), found)

    def at_worst(least: float) -> float:
        """The margin of the sections that have this one or more, by the worst and their length."""
        found = _counted(slices, margins >= least)
        return least * (1.0 if found >= length - PLAY else shortened(Verdict(False), found).margin)

    failing = np.flatnonzero(margins < 1)
    best = max(np.unique(margins[failing])[::-1], key=at_worst, default=0.0)
    if len(failing) == len(margins):
        alike = np.flatnonzero(margins == best)
        index = int(alike[len(alike) // 2])
        verdict = measure(slices.sections[index], slices.stations[index])
        return replace(verdict, margin=at_worst(best))
    # The place to show is just past where it stops being met.
    held = np.flatnonzero(margins == 1)
    beside = min(failing, key=lambda index: np.abs(held - index).min(), default=held[0])
    short = too_short(met or min(_counted(slices, margins == 1), WALL), int(beside))
    return replace(short, margin=max(short.margin, at_worst(best)))


def _counted(slices: Slices, held: np.ndarray) -> float:
    """Their length, to the nearest cell. Of stretches thinner than a wall, only the longest."""
    runs = np.bincount(np.cumsum(~held), slices.widths * held)
    return float(max(runs[runs >= WALL - PLAY].sum(), runs.max()))
