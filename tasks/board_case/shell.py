"""Whether a tray shuts the board in, and how thick it is where it is thinnest."""

import math
from functools import cached_property

import shapely

from pytest_nurb import geometry as g
from pytest_nurb.geometry import (
    HOLDS,
    PLAY,
    Axis,
    Box,
    Facing,
    Part,
    Region,
    Span,
    Verdict,
    X,
    Y,
    Z,
    pieces,
)

from .board import Board
from .dimensions import Dimensions

_WALL_PLAY = 0.005  # both skins are faceted
_THINNEST_WALL = 1.0
"""A tray with thinner walls does not protect its board."""
_NARROW_SLACK, _MOST_SLACK = 1.0, 8.0
_NOTHING = 1e-7
_WAYS_OUT = [Facing(Z, -1), *(Facing(axis, sign) for axis in (X, Y) for sign in (1, -1))]


class Shell:
    """The air below the rim, once the windows and the screw holes are stopped up.

    With `slack`, the rim is that much lower and each stopper that much larger.
    """

    def __init__(self, part: Part, board: Board, size: Dimensions, slack: float = 0) -> None:
        self._part, self._board, self._size, self._slab = part, board, size, board.slab
        self._rim = board.slab.z.high + size.rim - slack
        x, y, z = (
            Span(min(a.low, b.low), max(a.high, b.high)).inset(-1)
            for a, b in ((part.box.along(axis), board.slab.along(axis)) for axis in Axis)
        )
        self._room = Box(x, y, Span(z.low, self._rim - PLAY))
        windows = [g.block(board.window(port, size).inset(-PLAY - slack)) for port in board.ports]
        screws = [
            g.pin(at, size.stopper + PLAY + 2 * slack, Z, Span(z.low - 1, board.slab.z.high))
            for at in board.holes
        ]
        self._stopped = g.union([part.body, *windows, *screws])
        air = (g.block(self._room) - self._stopped).decompose()
        self._outside = min(air, key=lambda piece: piece.bounding_box()[2])
        self._inside = g.union(
            piece for piece in air if piece is not self._outside and piece.volume() > _NOTHING
        )
        self._holds_water = (self._outside ^ g.block(self._slab)).volume() <= _NOTHING

    def is_closed(self) -> Verdict:
        if self._holds_water:
            return HOLDS
        leak = self._leak()
        eased = leak.missed_by(self._slack, _NARROW_SLACK)
        return max(leak, eased, key=lambda verdict: verdict.margin)

    def is_thick(self) -> Verdict:
        if not self._holds_water:  # then only its margin is wanted
            return self._eased(min(self._slack, _MOST_SLACK))._least_wall()
        return self._least_wall()

    def _least_wall(self) -> Verdict:
        wall = self._size.wall
        least = wall - _WALL_PLAY
        if (found := self._inside.min_gap(self._outside, least)) >= least:
            return HOLDS
        at = self._thinnest(found).middle
        verdict = g.fault(f"at least {wall:.3f}", f"{found:.3f}", at, "inside to outside")
        return verdict.missed_by(least - found, least - _THINNEST_WALL)

    def _eased(self, slack: float) -> "Shell":
        return Shell(self._part, self._board, self._size, slack)

    @cached_property
    def _slack(self) -> float:
        return g.least_slack(lambda slack: self._eased(slack)._holds_water, _MOST_SLACK)

    def _leak(self) -> Verdict:
        """Where the water runs out. The margin is that of a hole which no stopper reaches."""
        top, face = self._part.top, self._slab.z.high
        if top < self._rim - PLAY:
            rim = self._part.section(Z, top - PLAY)
            at = Z.point(top, g.spot(rim) if pieces(rim) else self._part.box.middle)
            expected, found = f"at least {self._size.rim:.2f}", f"{top - face:.2f}"
            verdict = g.fault(expected, found, at, "rim above the board")
            return verdict.showing(g.prism(rim, Z, Span(top, self._rim)))
        gaps = {way: self._daylight(way) for way in _WAYS_OUT}
        way = max(gaps, key=lambda way: gaps[way].area)
        if (gap := gaps[way]).is_empty:
            return g.fault("a closed tray", "a crooked way in to the board", self._slab.middle)
        left, low, right, high = gap.bounds
        # The gap lies where the material that borders it does.
        border = g.prism(g.grow(gap, PLAY), way.axis, self._ahead(way)) ^ self._part.body
        extent = self._room if border.is_empty() else Box.from_bounds(border.bounding_box())
        through = extent.along(way.axis)
        at = way.axis.point(through.middle, g.spot(gap))
        width = 2 * shapely.maximum_inscribed_circle(pieces(gap)[0]).length
        found = f"a gap {width:.2f} wide and {max(right - left, high - low):.2f} from end to end"
        verdict = g.fault("a closed tray", found, at, self._window_beside(gap, way))
        verdict = verdict.missed_by(math.sqrt(gap.area), _NARROW_SLACK).fatal()
        return verdict.showing(g.prism(gap, way.axis, through))

    def _thinnest(self, gap: float) -> Box:
        """Halve the inside again and again, keeping a half that comes this near to the outside."""
        inside, outside, reach = self._inside, self._outside, gap + 1e-4
        while True:
            box = Box.from_bounds(inside.bounding_box())
            axis = max(Axis, key=lambda axis: box.along(axis).size)
            if box.along(axis).size < 0.5:
                return box
            outside ^= g.block(box.inset(-reach - 0.1))
            halves = inside.split_by_plane(axis.point(1, (0, 0)), box.along(axis).middle)
            inside = min(halves, key=lambda half: half.min_gap(outside, reach))

    def _window_beside(self, gap: Region, way: Facing) -> str:
        for port in (port for port in self._board.ports if port.edge == way):
            window = self._board.window(port, self._size)
            if gap.distance(g.rectangle(*map(window.along, way.axis.across))) < 2 * PLAY:
                return f"beyond the window of {port.name}"
        return ""

    def _ahead(self, way: Facing) -> Span:
        axis, sign = way
        return Span.between(self._slab.middle[axis], self._room.along(axis).end(sign))

    def _daylight(self, way: Facing) -> Region:
        """The largest gap that is seen from the middle of the board, looking one way."""
        axis = way.axis
        seen = self._slab.but(z=Span(self._slab.z.low, self._room.z.high))
        half = self._stopped ^ g.block(self._room.but(**{axis.name.lower(): self._ahead(way)}))
        shadow = shapely.Polygon() if half.is_empty() else Part(half).shadow(axis)
        view = g.rectangle(*(seen.along(other) for other in axis.across))
        filled = shapely.union_all([view, *(shapely.Polygon(p.exterior) for p in pieces(shadow))])
        return next(iter(pieces(filled.difference(shadow))), shapely.Polygon())
