"""How far a remote that has been jolted upward can slide and turn before something stops it."""

import itertools
from collections import deque
from collections.abc import Iterator
from functools import reduce
from operator import xor
from typing import NamedTuple

import numpy as np
import shapely
from manifold3d import CrossSection

from pytest_nurb.geometry import PLAY, Axis, Box, block, from_contours

from .placing import ARM, Place
from .remote import Array

_SECTIONS = 4
_PITCH = 0.4
_AT_ONCE = 3
# More than the surface's curve can add to how far a move closes a gap.
_CURVING = 0.6


class Move(NamedTuple):
    x: float
    y: float
    degrees: float


def escape(place: Place, jolt: float, slide: float, turn: float, stop: float) -> Move | None:
    """A move to the limit of the slide or of the turn at which the raised remote meets nothing.

    Of those, it is the one that turns least.
    """
    raised = place.jolted(jolt)
    moves = _limits(slide + PLAY, turn)
    moves = moves[np.argsort(np.abs(moves[:, 2]), kind="stable")]
    known = np.empty((0, 3))
    for untried in _stops(raised, stop, slide, turn):
        known = np.r_[known, untried]
        # What stops the first move best also ends many of the others.
        while (depths := _field(raised, moves[:1], untried)[0]).min(initial=1) <= 0:
            deepest = untried[np.argsort(depths, kind="stable")[:_AT_ONCE]]
            moves, untried = moves[(_field(raised, moves, deepest) > 0).all(axis=1)], known
            if not len(moves):
                return None
    return Move(*moves[0].tolist())


def _field(raised: Place, moves: Array, points: Array) -> Array:
    """For each move and each point, below 0 if the moved remote holds the point."""
    middle = raised.centre
    angles, arms = np.radians(-moves[:, 2:]), points - middle
    x, y = arms[:, 0] - moves[:, :1], arms[:, 1] - moves[:, 1:2]
    cos, sin = np.cos(angles), np.sin(angles)
    moved = np.stack(np.broadcast_arrays(x * cos - y * sin, x * sin + y * cos, arms[:, 2]), -1)
    local = (moved + middle - raised.pose[:3]) @ raised.turn
    return raised.surface.remote.whole(np.moveaxis(local, -1, 0))


def _limits(slide: float, turn: float) -> Array:
    """The skin of the allowed moves: a full slide at any turn, and a full turn at any slide."""
    ways = np.radians(np.arange(0, 360, 5))
    slid = [(slide * np.cos(w), slide * np.sin(w), t) for w in ways for t in _steps(turn, 8)]
    shifts = itertools.product(_steps(slide, 10), repeat=2)
    turned = [(x, y, t) for x, y in shifts if np.hypot(x, y) < slide for t in (-turn, turn)]
    return np.array([*slid, *turned])


def _steps(limit: float, count: int) -> Array:
    return np.linspace(-limit, limit, 2 * count + 1)


def _stops(raised: Place, stop: float, slide: float, turn: float) -> Iterator[Array]:
    """Points near the remote on material that holds an upright pin, `stop` wide and as tall.

    They come a level at a time, the highest first, because those end most moves.
    """
    reach = slide + np.radians(turn) * 1.2 * raised.surface.remote.half_length
    around = Box.from_bounds(raised.bounds.ravel().tolist())
    room, box = around.inset(-reach - stop), raised.part.box
    near = raised.part.body
    # Nothing is sliced below the room, so only a part that reaches out of it elsewhere is cut.
    aside = room.x.low > box.x.low or room.y.low > box.y.low
    if aside or any(room.along(axis).high < box.along(axis).high for axis in Axis):
        near ^= block(room)
    if near.is_empty():
        return
    side = stop - PLAY
    sections: deque[CrossSection] = deque(maxlen=_SECTIONS + 1)
    for level in np.arange(near.bounding_box()[5] - 1e-3, around.z.low - stop, -side / _SECTIONS):
        sections.append(near.slice(level).simplify(0.005))
        if len(sections) > _SECTIONS:
            shared = from_contours(reduce(xor, sections).simplify(0.005))
            thick = shared.buffer(-side / 2, 4).buffer(side / 2, 4).simplify(0.01)
            edge = shapely.get_coordinates(shapely.segmentize(thick, _PITCH))
            points = np.concatenate([np.insert(edge, 2, z, axis=1) for z in (level, level + side)])
            gaps, rates = raised.gaps(points)
            closing = slide * np.hypot(*rates[:, :2].T) + np.radians(turn) * ARM * abs(rates[:, 5])
            yield points[gaps - closing < _CURVING]
