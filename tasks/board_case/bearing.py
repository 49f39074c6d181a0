"""What the board rests on: its seats, and a support at each port."""

import math

import shapely
from manifold3d import CrossSection

from pytest_nurb import geometry as g
from pytest_nurb.geometry import HOLDS, PLAY, Part, Point2, Region, Span, Verdict, Z

from .board import Board, Port
from .dimensions import Dimensions

AREA_PLAY = 0.1
_UPRIGHT = 0.01
"""Degrees. Rounding tilts a vertical face by less, and must not make a floor of it."""
_NARROW_SLACK, _MOST_SLACK = 0.4, 4.0
"""Slack is how far below the board a pillar may end. Its size and place are eased in step."""
_REACH_PER_SLACK = 4


class Bearing:
    def __init__(self, part: Part, board: Board, size: Dimensions) -> None:
        self._part, self._board, self._size = part, board, size
        self._outline = g.rectangle(board.slab.x, board.slab.y)
        self._pillars: dict[float, Region] = {}

    def seat(self, index: int) -> Verdict:
        least, hole = self._size.seat, self._board.holes[index]
        pad = g.disc(hole, self._board.pad)

        def enough(region: Region, slack: float = 0) -> bool:
            return bool((region & pad).area >= least / (1 + 2 * slack) - AREA_PLAY)

        if enough(pillars := self.pillars(0)):
            return HOLDS
        found = f"{(pillars & pad).area:.2f}"
        if enough(self._touching(0)):
            found += ", and air under the rest"
        elif PLAY < (drop := self._drop(pad)) < _MOST_SLACK:
            found += f", because its top is {drop:.2f} too low"
        at = Z.point(self._board.underside, hole)
        verdict = g.fault(f"at least {least:.2f}", found, at, f"mm² of seat at H{index + 1}")
        slack = g.least_slack(lambda slack: enough(self.pillars(slack), slack), _MOST_SLACK)
        return verdict.missed_by(slack, _NARROW_SLACK).showing(self.under(pad - pillars))

    def support(self, port: Port) -> Verdict:
        size, foot = self._size, self._board.foot(port)

        def holds(slack: float) -> bool:
            away = _nearest(self.pillars(slack), size.prop / (1 + slack), foot)[0]
            return away <= size.reach + _REACH_PER_SLACK * slack + 1e-3

        if holds(0):
            return HOLDS
        slack = g.least_slack(holds, _MOST_SLACK)
        found, place = self._instead_of_a_support(foot, slack)
        expected = f"a Ø{size.prop} support within {size.reach}"
        verdict = g.fault(expected, found, Z.point(self._board.underside, place), port.name)
        shown = g.disc(place, 2 * size.reach if place == foot else size.prop) & self._outline
        return verdict.missed_by(slack, _NARROW_SLACK).showing(self.under(shown))

    def pillars(self, drop: float) -> Region:
        """The material this far below the board that has no air between it and any lower down."""
        if drop not in self._pillars:
            level = self._board.underside - PLAY - drop
            faces = g.triangles_of(self._part.body.trim_by_plane((0, 0, -1), -level))
            upward = g.overhang_angles(faces) < -_UPRIGHT
            floors = faces[upward & (faces[:, :, Z].min(axis=1) < level - 1e-6)]
            hollow = g.from_contours(CrossSection.non_zero(list(floors[:, :, :2].copy())))
            self._pillars[drop] = self._touching(drop) - hollow
        return self._pillars[drop]

    def under(self, region: Region) -> g.Gauge:
        """A patch of the board's underside, to show."""
        return g.prism(region, Z, Span(self._board.underside - 1, self._board.underside))

    def _touching(self, drop: float) -> Region:
        return self._part.section(Z, self._board.underside - PLAY - drop) & self._outline

    def _drop(self, region: Region) -> float:
        """How far below the board the highest material in a region is."""
        underside = self._board.underside
        below = g.prism(region, Z, Span(self._part.bed - 1, underside)) ^ self._part.body
        return math.inf if below.is_empty() else underside - below.bounding_box()[5]

    def _instead_of_a_support(self, foot: Point2, slack: float) -> tuple[str, Point2]:
        """What comes nearest to being one, and where."""
        size = self._size
        away, place = _nearest(self._touching(0), size.prop, foot)
        if away <= size.reach + 1e-3:
            return "one with air under it", place
        away, whole = _nearest(self.pillars(0), size.prop, foot)
        too_far = "none" if away == math.inf else f"the nearest {away + PLAY:.2f} away"
        if slack > 2 * _NARROW_SLACK:
            return too_far, foot
        _, place = _nearest(self.pillars(slack), size.prop / (1 + slack), foot)
        if (drop := self._drop(g.disc(place, size.prop / 2))) > PLAY:
            return f"one whose top is {drop:.2f} too low", place
        if math.dist(place, whole) < size.prop:
            return too_far, whole
        near = shapely.MultiPolygon(g.pieces(self.pillars(0) & g.disc(place, 2 * size.prop)))
        widest = shapely.maximum_inscribed_circle(near)
        return f"one of Ø{2 * widest.length:.2f}", place


def _nearest(region: Region, diameter: float, to: Point2) -> tuple[float, Point2]:
    """How far off the centre of the nearest disc in a region is, and where."""
    centres = g.grow(region, PLAY - diameter / 2)
    if centres.is_empty:
        return math.inf, (math.inf, math.inf)
    line = shapely.shortest_line(centres, shapely.Point(to))
    x, y = line.coords[0]
    return line.length, (x, y)
