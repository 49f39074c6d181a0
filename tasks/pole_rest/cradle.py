"""Whether a part cradles a pole that runs along Y."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

import numpy as np
import shapely
from manifold3d import Manifold
from numpy.typing import NDArray

from pytest_nurb.geometry import (
    PLAY,
    TOLERANCE,
    Limit,
    Nearest,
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
    from_nearby,
    nearest_points,
    nearest_to,
    prism,
    rectangle,
)

_STEPS = 1440
_PER_DEGREE = _STEPS / 360
_BOTTOM = _STEPS // 2
_FEW = 16

_Flags = TypeVar("_Flags", bool, NDArray[np.bool_])


@dataclass(frozen=True)
class Cradle:
    """What a cradle must be. Angles are in degrees."""

    arc: float
    flank: float
    """How far the arc goes up each side, from the pole's lowest point."""
    within: float
    thickness: float
    share: float
    """Of the part's length."""


@dataclass(frozen=True)
class Support:
    """An arc of the pole's surface that is near material."""

    arc: range
    """In steps from the pole's top, round by −X."""
    along: Span
    """From the first of that material to the last."""


@dataclass(frozen=True)
class Pole:
    part: Part
    centre: Point2
    diameter: float

    def clears(self, gap: float) -> Verdict:
        nearest = self._nearest()
        found = math.dist(nearest, self.centre) - self.diameter / 2
        at = Y.point(self.part.box.y.middle, nearest)
        return at_least(gap, found, at, "gap round the pole", narrow=0.3).showing(self.solid())

    def drops_in(self) -> Verdict:
        x, z = self.centre
        heights = Span(z, self.part.top + 1)
        above = rectangle(Span.around(x, self.diameter - PLAY), heights)
        gauge = prism(above, Y, self.part.box.y.inset(-1))
        if clear := self.part.clear_of(gauge, "the pole's way down"):
            return clear
        in_the_way = self.part.shadow(Y).intersection(above)
        aside = in_the_way.distance(shapely.LineString([(x, height) for height in heights]))
        return clear.missed_by(self.diameter - PLAY - 2 * aside, narrow=0.3)

    def support(self, cradle: Cradle) -> Nearest[Support] | None:
        """The arc under the pole that is near thick material, or comes nearest to being so."""
        radius = self.diameter / 2
        surface = np.asarray(shapely.points(self._surface()))
        material = cache(Slices(self.part, Y, cradle.thickness).only)
        gaps = cache(lambda section: _Gaps(section, surface))

        def search(
            length: float, thickness: float, within: float, arc: float, flank: float
        ) -> Support | None:
            # Slices apply the tolerance, which a limit's value already has.
            slices = material(thickness + PLAY)
            # The tolerance on `within` also stretches the arc at both ends. Take that back.
            stretch = math.degrees(TOLERANCE / radius)
            side = round((flank + stretch) * _PER_DEGREE)
            steps = max(round((arc + 2 * stretch) * _PER_DEGREE), 2 * side)
            firsts = np.arange(max(_BOTTOM + side - steps, 0), _BOTTOM - side + 1)
            reach = np.arange(firsts[0], min(firsts[-1] + steps + 1, _STEPS))

            @cache
            def starts_in(section: Region) -> NDArray[np.bool_]:
                runs = _runs(gaps(section).within(within, reach))
                return np.asarray(runs[firsts - firsts[0]] > steps)

            def found_at(station: float, find: Callable[[Region], _Flags]) -> _Flags:
                """Each new thickness is slow, and gives something between these two."""
                most = find(slices.whole_at(station))
                if not np.any(most) or np.array_equal(most, find(thickest.at(station))):
                    return most
                return find(slices.at(station))

            starts = np.array([found_at(station, starts_in) for station in slices.stations])
            if not starts.any():
                return None
            # Of the equally long arcs, the middle one is the furthest from the cradle's ends.
            lengths = slices.widths @ starts
            longest = np.flatnonzero(lengths >= lengths.max() - 1e-6)
            best = longest[len(longest) // 2]
            chosen = range(firsts[best], firsts[best] + steps + 1)
            points = np.array(chosen)

            def holds_at(station: float) -> bool:
                return found_at(station, lambda section: gaps(section).all_within(within, points))

            if not slices.lasts(starts[:, best], holds_at, length):
                return None
            stations, widths = np.array(slices.stations), slices.widths
            ends = np.c_[stations - widths / 2, stations + widths / 2][starts[:, best]]
            return Support(chosen, Span(float(ends.min()), float(ends.max())))

        held = cradle.share * self.part.box.y.size
        limits = {
            "length": Limit(held, held / 5, held / 20, "length of the arc of support"),
            "thickness": Limit(cradle.thickness, 0.35, 0.2, "thickness of the cradle"),
            "within": Limit(cradle.within, 0.35, 2.0, "gap between the pole and its cradle"),
            "flank": Limit(cradle.flank, 8, 1, "degrees up the side that it rolls off", play=0),
            "arc": Limit(cradle.arc, 15, 10, "degrees of support in one arc", play=0),
        }
        thickest = material(limits["thickness"].eased(1) + PLAY)
        return nearest_to(limits, search, from_nearby(search, "thickness", limits["thickness"]))

    def supported(self, support: Nearest[Support] | None, cradle: Cradle) -> Verdict:
        if support is None:
            expected = f"a {cradle.arc:g}° arc under the pole within {cradle.within:g} of material"
            at = self._on_surface(self.part.box.y.middle, _BOTTOM)
            return fault(expected, "no cradle there", at).showing(self.solid())
        arc = support.found.arc
        lower_end = min(arc[0], arc[-1], key=lambda step: abs(step - _BOTTOM))
        step = lower_end if support.missed in ("arc", "flank") else _BOTTOM
        at = self._on_surface(support.found.along.middle, step)
        if support.missed == "thickness":
            shell = self.solid(cradle.within + cradle.thickness) ^ self.part.body
            return support.verdict(at).showing(shell)
        return support.verdict(at).showing(self.solid())

    def solid(self, grown_by: float = 0) -> Manifold:
        outline = shapely.Point(self.centre).buffer(self.diameter / 2 + grown_by, quad_segs=16)
        return prism(outline, Y, self.part.box.y.inset(-1))

    def _nearest(self) -> Point2:
        """The point of the part's shadow that is nearest to the axis, without drawing it."""
        if self.part.spans(Y, self.centre):
            return self.centre
        feet = nearest_points(self.part.triangles[:, :, list(Y.across)] - self.centre)
        x, z = feet[(feet**2).sum(axis=1).argmin()] + self.centre
        return float(x), float(z)

    def _surface(self) -> NDArray[np.float64]:
        return np.roll(circle_points(self.centre, self.diameter / 2, _STEPS), -_STEPS // 4, axis=0)

    def _on_surface(self, station: float, step: int) -> Point:
        return Y.point(station, self._surface()[step])


class _Gaps:
    """How far points are from a section, as far as the questions so far have shown."""

    def __init__(self, section: Region, points: NDArray[np.object_]) -> None:
        self._section, self._points = section, points
        self._over, self._at_most = np.full(len(points), -np.inf), np.full(len(points), np.inf)

    def within(self, gap: float, which: NDArray[np.int64]) -> NDArray[np.bool_]:
        asked = which[(self._over[which] < gap) & (gap < self._at_most[which])]
        near = np.asarray(shapely.dwithin(self._section, self._points[asked], gap))
        self._at_most[asked[near]], self._over[asked[~near]] = gap, gap
        return np.asarray(self._at_most[which] <= gap)

    def all_within(self, gap: float, which: NDArray[np.int64]) -> bool:
        """A few are tried first, since one that is too far settles it."""
        return all(self.within(gap, some).all() for some in (which[::_FEW], which))


def _runs(flags: NDArray[np.bool_]) -> NDArray[np.int64]:
    """For each entry, how many in a row are true from it on."""
    index = np.arange(len(flags))
    stops = np.where(flags, len(flags), index)
    return np.asarray(np.minimum.accumulate(stops[::-1])[::-1] - index)
