"""Finding walls and holes where they really are, so that one fault costs one check."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from pytest_nurb.geometry.gauges import CORNER_CUT, prism
from pytest_nurb.geometry.part import Part
from pytest_nurb.geometry.regions import middle, openings, pieces, rectangle, spot
from pytest_nurb.geometry.space import CHORD, PLAY, POLISH, Axis, Box, Point, Point2, Span
from pytest_nurb.geometry.verdict import HOLDS, Verdict, equal, fault

# Uneven, so that no line lands on a part's plane of symmetry.
_LINES = (0.04, 0.27, 0.51, 0.74, 0.97)

SLACK = 0.6
"""How far a length that nothing has to fit may be off, for the part still to work."""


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


def fits(expected: float, found: float, at: Point, about: str, spare: float) -> Verdict:
    """A gap is its stated size. It still works when too tight by `spare`, or a little loose."""
    narrow = max(spare - PLAY, 0) + 2 * CHORD if found < expected else SLACK
    return equal(expected, found, at, about, narrow)


def adds_up(
    part: Part, axis: Axis, expected: float, terms: Iterable[tuple[str, Verdict]]
) -> Verdict:
    """The bounding box has this size. A miss is shown at the first named term that is off."""
    if verdict := part.measures(axis, expected):
        return verdict
    for name, term in terms:
        if not term and term.at:
            about = f"along {axis.name}, because of {name}"
            traced = equal(expected, part.box.along(axis).size, term.at, about)
            return replace(traced, witness=term.witness)
    return verdict


def rises_to_its_top(part: Part, wall: Box, across: Axis) -> Verdict:
    """Away from its ends, a wall has its full height.

    A polished gauge cannot tell on a wall so thin that the room for polish meets at its ridge.
    """
    length = wall.along(across.across[0]).inset(POLISH * CORNER_CUT + 2 * PLAY)
    rim = rectangle(length, Span(wall.z.high - POLISH, wall.z.high - PLAY))
    thickness = wall.along(across).inset(PLAY)
    # One cut nearly always shows it, and is far quicker than the shadow.
    if thickness.size > 0 and part.section(across, thickness.middle).covers(rim):
        return HOLDS
    if not pieces(missing := rim - part.shadow(across, thickness)):
        return HOLDS
    at = across.point(wall.along(across).middle, spot(missing))
    dip = rim.bounds[3] - missing.bounds[1]
    verdict = fault("a wall of full height", f"one at least {dip + PLAY:.2f} short", at)
    return verdict.missed_by(dip, SLACK).showing(prism(missing, across, wall.along(across)))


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
