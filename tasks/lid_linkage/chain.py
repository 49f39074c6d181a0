"""A linkage that is being planted: straight bars in layers, and where they are at each step.

While a dyad is being chosen, its places are arrays, with an entry for each candidate.
"""

import itertools
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from pytest_nurb.geometry import Pivot, Places, Points

from .cabinet import HEAD_ACROSS

BAR_WIDTH, THICKNESS = 9.0, 3.1
PITCH = 3.4
"""From one layer to the next."""
POST_ACROSS = 11.0
FIXED_WITHIN = 55.0
"""Of the plate's middle, where its pivots are."""
LOWEST_LAYER = 2
"""The plate is layer 0, and screws' heads pass over it in layer 1."""
STEPS = 240

_ALL_LAYERS = 99
_REACH = 220.0
# No collision can hide between two steps.
_LONGEST_STEP = 4.0

Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Piece:
    """A bar, a post or a screw: all that lies within half of `width` of a segment."""

    bodies: tuple[int, ...]
    ends: Places
    """The segment's two, in the closed linkage, for each candidate."""
    width: float
    below: int = 0
    above: int = 0
    """The layers that it takes up besides its bodies'."""

    @classmethod
    def bar(cls, body: int, start: Places, end: Places) -> "Piece":
        return cls((body,), np.array(np.broadcast_arrays(start, end)), BAR_WIDTH)

    @classmethod
    def screw(cls, one: int, other: int, at: Places) -> "Piece":
        return cls((one, other), np.array([at, at]), HEAD_ACROSS, 1, 1)

    @classmethod
    def post(cls, body: int, at: Places) -> "Piece":
        """It rises to a lid."""
        return cls((body,), np.array([at, at]), POST_ACROSS, 0, _ALL_LAYERS)

    @property
    def is_screw(self) -> bool:
        return len(self.bodies) > 1

    @property
    def is_bar(self) -> bool:
        return not self.above


@dataclass(frozen=True)
class Move:
    """Of a body, for each candidate and step. Its point `p` is then at `shift + turn * p`."""

    turn: Places
    shift: Places

    def track(self, points: Places) -> Places:
        return self.shift + self.turn * points[..., None]

    def at(self, steps: slice) -> "Move":
        return Move(self.turn[:, steps], self.shift[:, steps])

    def seen_from(self, other: "Move") -> "Move":
        back = other.turn.conj()
        return Move(self.turn * back, (self.shift - other.shift) * back)

    def only(self, chosen: Indices) -> "Move":
        return Move(self.turn[chosen], self.shift[chosen]) if len(self.turn) > 1 else self


@dataclass(frozen=True)
class Chain:
    """Body 0 is the plate, and body 1 a crank. Each later pair is a dyad: two links and a knee."""

    plan: list[tuple[int, int]]
    """The two bodies that each dyad hangs on, or will."""
    moves: tuple[Move, ...]
    layers: Indices
    """For each body, and each choice of the latest dyad's layers."""
    pieces: tuple[Piece, ...]
    grids: Places
    """For each body, the way from one hole of its grid to the next."""
    middle: complex = 0
    """Of the plate."""

    @property
    def count(self) -> int:
        return len(self.layers)

    @property
    def posts(self) -> list[Piece]:
        return [each for each in self.pieces if each.above == _ALL_LAYERS]

    @property
    def pivots(self) -> list[Pivot]:
        return [Pivot(each.ends.item(0), each.bodies) for each in self.pieces if each.is_screw]

    @property
    def states(self) -> Points:
        rows = [(each.shift.real, each.shift.imag, np.angle(each.turn)) for each in self.moves]
        return np.array(rows)[:, :, 0].transpose(2, 0, 1)

    def track(self, piece: Piece) -> Places:
        return self.moves[piece.bodies[0]].track(piece.ends)

    def at(self, every: int) -> "Chain":
        return replace(self, moves=tuple(each.at(slice(None, None, every)) for each in self.moves))

    def layers_with(self, bodies: tuple[int, ...], most: int) -> Indices:
        """Each choice of layers for a new link on each of the bodies. The lowest come first."""
        free, taken = range(LOWEST_LAYER, LOWEST_LAYER + most), self.layers[:, 0]
        new = np.array(sorted(itertools.permutations(free, len(bodies)), key=max))
        new = new[(new != taken[[*bodies]]).all(axis=1)]
        return np.vstack([self.layers.repeat(len(new), axis=1), new.T])

    def in_bounds(self, tracks: Places, every: int, share: float = 1) -> Flags:
        """Whether each stays near the plate, in short steps."""
        near = np.abs(tracks - self.middle).max(axis=1) < share * _REACH
        smooth = np.abs(np.diff(tracks)).max(axis=1) < share * _LONGEST_STEP * every
        return np.asarray(near & smooth)

    def moved(self, turn: complex, shift: complex) -> "Chain":
        """The whole of it, turned about 0 and then shifted."""
        moves = (Move(m.turn, turn * m.shift + shift * (1 - m.turn)) for m in self.moves)
        pieces = (replace(each, ends=turn * each.ends + shift) for each in self.pieces)
        grids, middle = turn * self.grids, turn * self.middle + shift
        return replace(self, moves=tuple(moves), pieces=tuple(pieces), grids=grids, middle=middle)
