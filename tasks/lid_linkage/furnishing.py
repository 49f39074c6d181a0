"""Deriving a problem from a linkage: its lids, boxes, poses, pipes and room."""

import cmath
import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from threadpoolctl import threadpool_limits

from pytest_nurb.geometry import Places, Span
from pytest_nurb.task import Dice

from .cabinet import HEAD_TALL, Lid, LidPose, Rectangle, Size
from .chain import FIXED_WITHIN, PITCH, Chain, Move
from .levels import LEVELS, Level
from .pipes import WIDEST, Sweep, pipes
from .plant import plant
from .stream import Stream

_PITCH = Span(24, 27)


@dataclass(frozen=True)
class Planted:
    size: Size
    chain: Chain


@lru_cache(maxsize=32)
def planted(dice: Dice) -> Planted:
    level, stream = LEVELS[(dice.level or 1) - 1], Stream(dice, "plant")
    plate = complex(*(2 * FIXED_WITHIN + stream.one(Span(12, 24)) for _ in "xy"))
    pitch = stream.one(_PITCH)
    # The matrices are small, and on a busy machine threads take four times as long over them.
    with threadpool_limits(1):
        found = plant(level, pitch, stream).moved(1, plate / 2)
    lids = [each.stated() for each in found.covers]
    return Planted(_size(found.chain, lids, pitch, plate, level, stream), found.chain)


def _size(
    chain: Chain, lids: list[Lid], pitch: float, corner: complex, level: Level, stream: Stream
) -> Size:
    moves = [chain.moves[post.bodies[0]] for post in chain.posts]
    ends = np.array([move.track(lid.ends) for lid, move in zip(lids, moves, strict=True)])
    steps = _steps_to_state(ends, level.poses, stream)
    links = np.array([chain.track(piece)[:, 0] for piece in chain.pieces])
    plate = Rectangle.round(np.array([0, corner]))
    fixed = np.concatenate([plate.corners, *(lid.box.corners for lid in lids)])
    taken = Rectangle.round(np.r_[ends.ravel(), links.ravel(), fixed]).corners[::3]
    spare = np.array([complex(stream.one(level.spare), stream.one(level.spare)) for _ in taken])
    room = Rectangle.round(taken + (spare + WIDEST / 2 * (1 + 1j)) * np.array([-1, 1]))
    width = round((chain.layers.max().item() + 1) * PITCH + HEAD_TALL + stream.one(Span(0, 0.3)), 1)
    lows = [PITCH * (chain.layers[[*each.bodies]].min() - each.below) for each in chain.pieces]
    sweep = Sweep(ends, links, np.array(lows), plate, [lid.box for lid in lids], room, width)
    in_the_way = pipes(sweep, level, stream)
    screw = round(2.8 + stream.pick(range(41)) / 100, 2)
    posed = tuple(
        replace(lid, poses=tuple(_pose(lid, move, step, level, stream) for step in steps))
        for lid, move in zip(lids, moves, strict=True)
    )
    limits = level.near, level.most_speed, level.most_shift
    return Size(screw, pitch, plate, width, room, posed, in_the_way, *limits)


def _steps_to_state(ends: Places, count: int, stream: Stream) -> list[int]:
    """Spread by the lids' travel, which says nothing of the crank's."""
    travel = np.r_[0, np.linalg.norm(np.diff(np.concatenate(ends)), axis=0).cumsum()]
    shares = np.arange(1, count + 1) + np.r_[stream.within(Span(-0.2, 0.2), count - 1), 0]
    steps = np.searchsorted(travel, shares / count * travel[-1])
    return [min(int(step), len(travel) - 2) for step in steps]


def _pose(lid: Lid, move: Move, step: int, level: Level, stream: Stream) -> LidPose:
    """Blurred, or only the plant would fit the poses exactly."""
    blur = level.near * stream.around(0, level.blur, 2)
    ends = move.track(lid.ends)[:, step] + blur
    x, y = (round(float(each), 2) for each in (ends.mean().real, ends.mean().imag))
    turn = np.diff(ends)[0] / np.diff(lid.ends)[0] / move.turn[0, step]
    angle = np.unwrap(np.angle(move.turn[0]))[step] + cmath.phase(turn)
    return LidPose(x, y, round(math.degrees(angle), 2))
