"""Whether a tray shuts the board in, and how thick it is where it is thinnest."""

from dataclasses import replace

import shapely

from pytest_nurb import geometry as g
from pytest_nurb.geometry import (
    HOLDS,
    PLAY,
    Axis,
    Box,
    Facing,
    Gauge,
    Part,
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
_NOTHING = 1e-7
_WAYS_OUT = [Facing(Z, -1), *(Facing(axis, sign) for axis in (X, Y) for sign in (1, -1))]


class Shell:
    """The air below the rim, once the windows and the screw holes are stopped up."""

    def __init__(self, part: Part, board: Board, size: Dimensions) -> None:
        self._top, self._slab, self._wall = part.top, board.slab, size.wall
        self._rim = board.slab.z.high + size.rim
        x, y, z = (
            Span(min(a.low, b.low), max(a.high, b.high)).inset(-1)
            for a, b in ((part.box.along(axis), board.slab.along(axis)) for axis in Axis)
        )
        self._room = Box(x, y, Span(z.low, self._rim - PLAY))
        windows = [g.block(board.window(port, size).inset(-PLAY)) for port in board.ports]
        screws = [
            g.pin(at, size.stopper + PLAY, Z, Span(z.low - 1, board.slab.z.high))
            for at in board.holes
        ]
        self._stopped = g.union([part.body, *windows, *screws])
        air = (g.block(self._room) - self._stopped).decompose()
        self._outside = min(air, key=lambda piece: piece.bounding_box()[2])
        self._inside = g.union(
            piece for piece in air if piece is not self._outside and piece.volume() > _NOTHING
        )

    def is_closed(self) -> Verdict:
        if self._top < self._rim - PLAY:
            face = self._slab.z.high
            at = self._slab.x.low, self._slab.y.middle, self._top
            return g.at_least(self._rim - face, self._top - face, at, "rim above the board")
        if (self._outside ^ g.block(self._slab)).volume() <= _NOTHING:
            return HOLDS
        leak = max(map(self._daylight, _WAYS_OUT), key=lambda gap: gap.volume())
        if leak.is_empty():
            return g.fault("a closed tray", "a crooked way in to the board", self._slab.middle)
        box = Box.from_bounds(leak.bounding_box())
        extent = " × ".join(f"{side:.2f}" for side in _largest_sides(box))
        return replace(g.fault("a closed tray", f"a gap ({extent})", box.middle), witness=leak)

    def is_thick(self) -> Verdict:
        least = self._wall - _WALL_PLAY
        if (found := self._inside.min_gap(self._outside, least)) >= least:
            return HOLDS
        at = self._thinnest(found)
        return g.fault(f"at least {self._wall:.3f}", f"{found:.3f}", at.middle, "inside to outside")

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

    def _daylight(self, way: Facing) -> Gauge:
        """The largest gap that is seen from the middle of the board, looking one way."""
        axis, sign = way
        seen = self._slab.but(z=Span(self._slab.z.low, self._room.z.high))
        ahead = Span.between(self._slab.middle[axis], self._room.along(axis).end(sign))
        half = self._stopped ^ g.block(self._room.but(**{axis.name.lower(): ahead}))
        shadow = shapely.Polygon() if half.is_empty() else Part(half).shadow(axis)
        view = g.rectangle(*(seen.along(other) for other in axis.across))
        filled = shapely.union_all([view, *(shapely.Polygon(p.exterior) for p in pieces(shadow))])
        if not (gaps := pieces(filled.difference(shadow))):
            return Gauge()
        return g.prism(gaps[0], axis, Span.around(ahead.end(sign) - 2 * sign, 2))


def _largest_sides(box: Box) -> list[float]:
    sides = [box.along(axis).size for axis in Axis]
    sides.remove(min(sides, key=lambda side: abs(side - 2)))
    return sides
