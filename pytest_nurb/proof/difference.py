"""Where a corrupted part differs from the reference, and whether a witness lies there."""

import itertools
from functools import cached_property

import numpy as np
from manifold3d import Manifold, Mesh64

from pytest_nurb.geometry import CHORD, PLAY, Axis, Box, Gauge, Part, Point, Span, block, union
from pytest_nurb.grading.witness import Witness

REACH = 1.0
"""How far from the corruption a witness may stop."""

_TIE = 1.1


class Difference:
    def __init__(self, reference: Part, corrupted: Part) -> None:
        self._reference, self._part = reference, corrupted
        ends = ((corrupted.box.along(axis), reference.box.along(axis)) for axis in Axis)
        # For each axis, the moves of the reference from one end in line to the other.
        self._moves = [Span.between(a.low - b.low, a.high - b.high) for a, b in ends]

    def distance_to(self, witness: Witness, at: Point | None) -> float:
        """How far the witness is from the change, or 0 if the two solids are the same."""
        shown = solid_of(np.array(witness.vertices), np.array(witness.triangles))
        if at and witness.kind != "region":
            shown += self._measured_from(at)
        # A thinner floor also lowers the top, where the part was modelled from the bed. The part's
        # own material may show such an effect, but the air that it no longer reaches may not.
        if not (shown ^ block(self._part.box.inset(PLAY))).is_empty():
            if (distance := _distance(shown, self._as_modelled)) <= REACH:
                return distance
            return min(distance, _distance(shown, self._least))
        return _distance(shown, self._main)

    @cached_property
    def _main(self) -> Gauge:
        """Without the small differences, where a change of size may only have moved an end."""
        if all(move.size <= 2 * CHORD for move in self._moves):
            return self._least
        pieces = self._least.decompose()
        largest = max((each.surface_area() for each in pieces), default=0)
        return union(each for each in pieces if each.surface_area() >= largest / 2)

    @cached_property
    def _as_modelled(self) -> Gauge:
        return self._after([min(max(0, move.low), move.high) for move in self._moves])

    @cached_property
    def _least(self) -> Gauge:
        """The difference with the two lined up so that it is smallest, in each way that ties."""
        ways = (
            [move.low, move.middle, move.high] if move.size > 2 * CHORD else [move.middle]
            for move in self._moves
        )
        found = [self._after(list(move)) for move in itertools.product(*ways)]
        least = min(each.surface_area() for each in found)
        return union(each for each in found if each.surface_area() <= _TIE * least)

    def _after(self, move: list[float]) -> Gauge:
        before, after = self._reference.body.translate(move), self._part.body
        pieces = (before - after).decompose() + (after - before).decompose()
        # Two facetings of one surface differ by slivers that are thinner than any film.
        return union(each for each in pieces if each.volume() > CHORD / 2 * each.surface_area())

    def _measured_from(self, at: Point) -> Gauge:
        """Lines to the next surface each way, as a length is often reported at its middle."""
        box = self._part.box.inset(-PLAY)
        if not all(box.along(axis).low < at[axis] < box.along(axis).high for axis in Axis):
            return Manifold()
        dot, lines = Box(*(Span.around(each, PLAY) for each in at)), []
        for axis in Axis:
            u, v = (at[each] for each in axis.across)
            ends = [*box.along(axis), *itertools.chain(*self._part.spans(axis, (u, v)))]
            low = max(end for end in ends if end < at[axis])
            high = min(end for end in ends if end > at[axis])
            lines.append(block(dot.but(**{axis.name.lower(): Span(low, high)})))
        return union(lines)


def solid_of(vertices: np.ndarray, triangles: np.ndarray) -> Manifold:
    return Manifold(Mesh64(vertices.astype(np.float64), triangles.astype(np.uint64)))


def _distance(shown: Gauge, change: Gauge) -> float:
    if change.is_empty() or shown.is_empty():
        return 0.0
    if (near := shown.min_gap(change, 2 * REACH)) < 2 * REACH:
        return float(near)
    corners = np.reshape([shown.bounding_box(), change.bounding_box()], (4, 3))
    return float(shown.min_gap(change, float(np.linalg.norm(np.ptp(corners, axis=0)))))
