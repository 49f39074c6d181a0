"""Joints, found from the solids: round bores that line up, and the pins in them."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import shapely

from pytest_nurb.geometry.gauges import Gauge, pin
from pytest_nurb.geometry.limits import last_true
from pytest_nurb.geometry.part import Part
from pytest_nurb.geometry.paths import Path, turn
from pytest_nurb.geometry.regions import circle_points, fit_circle, pieces
from pytest_nurb.geometry.space import ASIDE, CHORD, Axis, Facing, Point, Point2, Span
from pytest_nurb.geometry.verdict import Verdict, all_of, at_least, at_most, fault

_STEP = 0.5
_ROUND = 0.02
_FEWEST_CORNERS = 12
# Of its circle. A teardrop has three quarters, and a pin with a flat to print on about as much.
_LEAST_WRAP = 0.55
_FACETING = 5 * CHORD


@dataclass(frozen=True)
class Round:
    """A stretch of a part that is a bore or a pin."""

    part: Part
    is_bore: bool
    centre: Point2
    diameter: float
    span: Span

    def continues(self, other: "Round") -> bool:
        off = math.dist(self.centre, other.centre) + abs(self.diameter - other.diameter) / 2
        return self.is_bore == other.is_bore and off < _ROUND

    def lies_in(self, bore: "Round") -> bool:
        shared = min(self.span.high, bore.span.high) - max(self.span.low, bore.span.low)
        return self.part is not bore.part and shared > _STEP and self.diameter < bore.diameter + 1


@dataclass(frozen=True)
class Joint:
    axis: Axis
    centre: Point2
    bores: Sequence[Round]
    pins: Sequence[Round]
    """Those that lie in one of the bores. There is none where a screw is to go."""

    @property
    def parts(self) -> list[Part]:
        return list(dict.fromkeys(each.part for each in (*self.bores, *self.pins)))

    @property
    def span(self) -> Span:
        ends = [end for bore in self.bores for end in bore.span]
        return Span(min(ends), max(ends))

    @property
    def middle(self) -> Point:
        return self.axis.point(self.span.middle, self.centre)

    def turn(self, degrees: float) -> Path:
        return turn(self.axis, self.centre, degrees)

    def shaft(self, diameter: float) -> Gauge:
        """A bought pin or a screw's shank, through all of its bores."""
        return pin(self.centre, diameter, self.axis, self.span)

    def bearing(self, part: Part) -> float:
        """The length of the part's bores that a pin lies in."""
        bores = [bore for bore in self.bores if bore.part is part]
        return sum(
            min(bore.span.high, each.span.high) - max(bore.span.low, each.span.low)
            for bore, each in itertools.product(bores, self.pins)
            if each.lies_in(bore)
        )

    def runs(self, tolerance: float, most_play: float, shaft: float | None = None) -> Verdict:
        """Each part's closest bore is free if all prints fat, and has little play if thin.

        It runs on a printed pin, or else on a bought `shaft` of that diameter.
        """
        error = tolerance * (4 if shaft is None else 2)

        def verdicts(part: Part) -> Iterator[Verdict]:
            own = [bore for bore in self.bores if bore.part is part]
            fits = [(b, p.diameter) for b in own for p in self.pins if p.lies_in(b)]
            if not (fits := fits if shaft is None else [(bore, shaft) for bore in own]):
                yield fault("a pin in the bore", "none", self._middle_of(own[0]))
                return
            bore, inner = min(fits, key=lambda fit: fit[0].diameter - fit[1])
            play, at = bore.diameter - inner, self._middle_of(bore)
            shown = pin(bore.centre, bore.diameter, self.axis, bore.span)
            fat, thin = "play if it prints fat", "play if it prints thin"
            yield at_least(0, play - error, at, fat, _FACETING, error / 2).showing(shown)
            yield at_most(most_play, play + error, at, thin, _FACETING).showing(shown)

        return all_of(
            v for part in dict.fromkeys(b.part for b in self.bores) for v in verdicts(part)
        )

    def _middle_of(self, bore: Round) -> Point:
        return self.axis.point(bore.span.middle, bore.centre)


def find_joints(parts: Sequence[Part], axis: Axis, within: float = 0.1) -> list[Joint]:
    """Each line along the axis that has a bore of one part, and a bore or a pin of another."""
    rounds = [each for part in parts for each in find_rounds(part, axis)]
    bores = sorted((each for each in rounds if each.is_bore), key=lambda b: round(b.diameter, 2))
    joints = []
    while bores:
        line = [each for each in rounds if math.dist(each.centre, bores[0].centre) <= within]
        lined_up = [each for each in bores if each in line]
        pins = [p for p in line if not p.is_bore and any(map(p.lies_in, lined_up))]
        if len((joint := Joint(axis, bores[0].centre, lined_up, pins)).parts) > 1:
            joints.append(joint)
        bores = [each for each in bores if each not in lined_up]
    return sorted(joints, key=lambda joint: np.round(joint.centre, 2).tolist())


def find_rounds(part: Part, axis: Axis) -> list[Round]:
    """Its bores and pins that are 1 long or more. One may have a flat or a teardrop's roof."""
    whole = part.box.along(axis)
    flats = (level for sign in (1, -1) for level in part.levels(Facing(axis, sign)))
    cuts = sorted({round(each, 3) for each in (*whole, *flats)})
    stations = [
        low + (high - low) * (index + 0.5) / count
        for low, high in itertools.pairwise(cuts)
        for count in [math.ceil((high - low) / _STEP)]
        for index in range(count)
    ]
    circle_of = cache(_circle_of)

    def at(station: float) -> Iterator[Round]:
        for piece in pieces(part.section(axis, station)):
            for index, ring in enumerate([piece.exterior, *piece.interiors]):
                # Without the corners that depend on where the facets were cut.
                if circle := circle_of(ring.simplify(1e-5).normalize()):
                    yield Round(part, index > 0, *circle, Span(station, station))

    def end(found: Round, inside: float, outside: float) -> float:
        def is_there(station: float) -> bool:
            return any(map(found.continues, at(station)))

        # Most end at a flat face.
        aside = math.copysign(ASIDE, outside - inside)
        for cut in (each for each in cuts if (each - inside) * (each - outside) < 0):
            if is_there(cut - aside) and not is_there(cut + aside):
                return cut
        return last_true(is_there, inside, outside)

    ends = [whole.low - _STEP / 2, *stations, whole.high + _STEP / 2]
    rounds: list[Round] = []
    begun: dict[Round, int] = {}
    for index, station in enumerate(ends[1:], 1):
        here = list(at(station))
        for found in [each for each in begun if not any(map(each.continues, here))]:
            if index - (first := begun.pop(found)) > 1:
                low = end(found, ends[first], ends[first - 1])
                rounds.append(replace(found, span=Span(low, end(found, ends[index - 1], station))))
        begun |= {each: index for each in here if not any(map(each.continues, begun))}
    return rounds


def _circle_of(ring: shapely.LinearRing) -> tuple[Point2, float] | None:
    points = shapely.get_coordinates(ring)[:-1]
    while len(points) >= _FEWEST_CORNERS:
        centre, worst = fit_circle(points)
        radii = np.linalg.norm(points - centre, axis=1)
        if worst <= _ROUND / 2:
            radius = float(np.quantile(radii, 0.9))
            around = shapely.points(circle_points(centre, radius, 72))
            wrap = shapely.dwithin(ring, around, _ROUND).mean()
            return (centre, 2 * radius) if wrap >= _LEAST_WRAP else None
        off = np.abs(radii - np.median(radii))
        points = points[off < 0.7 * off.max()]
    return None
