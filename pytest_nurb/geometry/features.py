"""Finding walls and holes where they really are, so that one fault costs one check."""

import math
from dataclasses import dataclass

import numpy as np

from pytest_nurb.geometry.part import Part
from pytest_nurb.geometry.regions import middle, openings
from pytest_nurb.geometry.space import Axis, Box, Point2, Span
from pytest_nurb.geometry.verdict import HOLDS, Verdict, fault

# Uneven, so that no line lands on a part's plane of symmetry.
_LINES = (0.04, 0.27, 0.51, 0.74, 0.97)


@dataclass(frozen=True)
class Walls:
    """Two walls that face each other."""

    low: Span
    high: Span

    @classmethod
    def lining(cls, outside: Span, thickness: float) -> "Walls":
        inside = outside.inset(thickness)
        return cls(Span(outside.low, inside.low), Span(inside.high, outside.high))

    @property
    def inside(self) -> Span:
        return Span(self.low.high, self.high.low)

    @property
    def outside(self) -> Span:
        return Span(self.low.low, self.high.high)


@dataclass(frozen=True)
class Hole:
    centre: Point2
    diameter: float
    """Of the circle with the same area. Roundness is a matter for a gauge."""


def find_walls(part: Part, axis: Axis, within: Box) -> Walls | None:
    """The first and last material along `axis`, as most lines through `within` meet it."""
    u, v = (within.along(other) for other in axis.across)
    lines = (part.spans(axis, (u.at(a), v.at(b))) for a in _LINES for b in _LINES)
    faces = [(*spans[0], *spans[-1]) for spans in lines if len(spans) > 1]
    if not faces:
        return None
    a, b, c, d = np.quantile(faces, 0.5, axis=0, method="lower").tolist()
    return Walls(Span(a, b), Span(c, d))


def find_holes(part: Part, axis: Axis, at: float) -> list[Hole]:
    """The closed openings in one section."""
    found = openings(part.section(axis, at))
    return [Hole(middle(hole), 2 * math.sqrt(hole.area / math.pi)) for hole in found]


def volume_near(part: Part, volume: float, share: float, polish: float = 0.0) -> Verdict:
    """The volume is within a share of `volume`, or short of it by no more than `polish` takes."""
    band = Span(volume - max(volume * share, polish), volume * (1 + share))
    if band.low <= part.volume <= band.high:
        return HOLDS
    expected = f"{band.low:.0f} to {band.high:.0f} mm³"
    miss = max(band.low - part.volume, part.volume - band.high)
    return fault(expected, f"{part.volume:.0f} mm³", part.box.middle).missed_by(miss, 0.15 * volume)


def volume_within(part: Part, limit: float) -> Verdict:
    if part.volume <= limit + 0.5:
        return HOLDS
    verdict = fault(f"at most {limit:.0f} mm³", f"{part.volume:.0f} mm³", part.box.middle)
    return verdict.missed_by(part.volume - limit - 0.5, 0.15 * limit)
