"""Whether each screw goes into its hole, and has something to bite."""

import math
from dataclasses import replace

from pytest_nurb import geometry as g
from pytest_nurb.geometry import PLAY, Gauge, Hole, Part, Point2, Span, Verdict, Z

from .board import Board
from .dimensions import LEAD_IN, Dimensions

_THREAD = 0.5
"""How much wider than its hole a screw is."""
_NARROW_DIAMETER = 0.35
_NARROW_DEPTH = 1.0


class Screw:
    """The screw of one mounting hole, driven home."""

    def __init__(self, part: Part, board: Board, size: Dimensions, index: int) -> None:
        self._part, self._size, self._top = part, size, board.underside
        self._axis, self._name = board.holes[index], f"H{index + 1}"
        self._length = Span(board.underside - size.screw_depth, board.slab.z.high)

    def goes_in(self) -> Verdict:
        size, about = self._size, f"the screw hole at {self._name}"
        depths = Span(self._length.low + PLAY, self._length.high)
        pin = g.pin(self._axis, size.pilot - 2 * PLAY, Z, depths)
        if clear := self._part.clear_of(pin, about):
            return clear
        blocked = (pin ^ self._part.body).bounding_box()[5]
        level = min(blocked, self._top - LEAD_IN) - 1e-4
        at = Z.point(level, self._axis)
        hole = self._hole(level)
        if hole and (off := math.dist(hole.centre, self._axis)) > PLAY and self._is_full_size(hole):
            verdict = g.fault("it on the hole's axis", f"it {off:.2f} off", at, about)
            verdict = replace(verdict, margin=clear.margin)
        elif hole and not self._is_full_size(hole):
            verdict = g.fault(f"Ø{size.pilot:.2f}", f"Ø{hole.diameter:.2f}", at, about)
            miss = size.pilot - 2 * PLAY - hole.diameter
            verdict = g.all_of([verdict.missed_by(miss, _NARROW_DIAMETER), clear])
        elif not hole and (depth := self._top - blocked) > PLAY:
            at = Z.point(blocked, self._axis)
            verdict = g.at_least(size.screw_depth, depth, at, f"depth of {about}", 0, _NARROW_DEPTH)
        else:
            verdict = clear
        return verdict.showing(self._body())

    def bites(self) -> Verdict:
        size = self._size
        depths = Span(self._length.low, self._top - LEAD_IN).inset(PLAY)
        ring = _ring(self._axis, size.pilot + 2 * PLAY, 2 * (size.core - PLAY))
        if solid := self._part.fills(g.prism(ring, Z, depths), f"the wall round {self._name}"):
            return solid
        assert solid.at
        level = solid.at[Z]
        hole = self._hole(level)
        # However little the wall lacks, a screw does not hold where its thread meets none.
        thread = _ring(
            hole.centre if hole else self._axis, size.pilot + 0.8 * _THREAD, size.pilot + _THREAD
        )
        engaged = (g.prism(thread, Z, depths) ^ self._part.body).volume() / thread.area
        verdicts = [solid, g.at_least(depths.size, engaged, solid.at, narrow=0.4 * depths.size)]
        if hole and hole.diameter > size.pilot + 2 * PLAY:
            expected, about = f"Ø{size.pilot:.2f} for the screw to bite", f"the hole {self._name}"
            loose = g.fault(expected, f"Ø{hole.diameter:.2f}", Z.point(level, self._axis), about)
            verdicts[0] = replace(loose, margin=solid.margin, witness=self._body())
        return g.all_of(verdicts)

    def _hole(self, level: float) -> Hole | None:
        """The opening, if any, that the screw is in at this level."""
        holes = g.find_holes(self._part, Z, level)
        near = (h for h in holes if math.dist(h.centre, self._axis) < self._size.pilot / 2)
        return next((hole for hole in near if hole.diameter < 4 * self._size.core), None)

    def _is_full_size(self, hole: Hole) -> bool:
        return hole.diameter >= self._size.pilot - 2 * PLAY

    def _body(self) -> Gauge:
        shank = Gauge.cylinder(self._length.size, (self._size.pilot + _THREAD) / 2, -1, 24)
        return shank.translate(Z.point(self._length.low, self._axis))


def _ring(centre: Point2, inner: float, outer: float) -> g.Region:
    return g.disc(centre, outer) - g.disc(centre, inner)
