"""Deriving a problem from a linkage: its lids, boxes, poses, pipes and room."""

import cmath
import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from pytest_nurb.geometry import Loops, Places, Span
from pytest_nurb.task import Dice

from .cabinet import HEAD_TALL, Lid, LidPose, Rectangle, Size
from .chain import PITCH, POST_ACROSS, Chain, Move
from .levels import LEVELS, Level
from .pipes import WIDEST, Sweep, pipes
from .plant import FIXED_WITHIN, SLACK, chains, with_a_dyad
from .stream import Stream

_LID_THICK, _BOX_DEEP = Span(12, WIDEST), Span(20, 30)
_OFF_THE_BOX = 1.0
_CLEAR = 3.0
_TURNS, _PLACINGS, _LID_TRIES = 30, 6, 25
# How far a stated pose lies from the plant's, as a share of how far it may.
_BLUR = 0.4


@dataclass(frozen=True)
class Planted:
    size: Size
    chain: Chain


@lru_cache(maxsize=32)
def planted(dice: Dice) -> Planted:
    level, stream = LEVELS[(dice.level or 1) - 1], Stream(dice, "plant")
    plate = complex(*(2 * FIXED_WITHIN + stream.one(Span(12, 24)) for _ in "xy"))
    for found in chains(level, stream):
        for _ in range(_TURNS):
            chain = found.moved(cmath.rect(1, math.radians(stream.one(Span(0, 360)))), plate / 2)
            if not (lid := _newest_lid(chain, [], level, stream)):
                continue
            if _is_firm(chain, [lid], level) and (whole := _with_all(chain, [lid], level, stream)):
                return Planted(_size(*whole, plate, level, stream), whole[0])
            break
    raise AssertionError("chains have no end")


def _with_all(
    chain: Chain, lids: list[Lid], level: Level, stream: Stream
) -> tuple[Chain, list[Lid]] | None:
    """With a dyad and a lid for each that it still lacks."""
    if len(lids) == level.lids:
        return chain, lids
    for _ in range(_LID_TRIES):
        for found in with_a_dyad(chain, level, stream):
            lid = _newest_lid(found, lids, level, stream)
            if lid and _is_firm(found, [*lids, lid], level):
                if whole := _with_all(found, [*lids, lid], level, stream):
                    return whole
                break
    return None


def _newest_lid(chain: Chain, lids: list[Lid], level: Level, stream: Stream) -> Lid | None:
    """On the last post, with a box that it lifts off. The first lies flat."""
    *moves, move = _moves(chain)
    at, still = chain.posts[-1].ends.item(0), chain.moves[0]
    start = move.track(np.array([at]))[0, 4] - at
    out = max([1j, 1, -1] if lids else [1j], key=lambda way: (start / way).real)
    if (start / out).real < 0.4 * abs(start):
        return None
    for _ in range(_PLACINGS):
        lid = _lid(at, out, level, stream)
        if _keeps_off(lid.closed, move, lid.box, still, seated=True) and all(
            _keeps_off(*one, *other)
            for old, its in zip(lids, moves, strict=True)
            for one in ((lid.closed, move), (lid.box, still))
            for other in ((old.closed, its), (old.box, still))
        ):
            return lid
    return None


def _moves(chain: Chain) -> list[Move]:
    return [chain.moves[post.bodies[0]] for post in chain.posts]


def _lid(post: complex, out: complex, level: Level, stream: Stream) -> Lid:
    long, thick, deep = (stream.one(each) for each in (level.lid, _LID_THICK, _BOX_DEEP))
    behind = stream.one(Span(0, long).inset(POST_ACROSS))
    corner = complex(np.round(post + out * complex(-thick / 2, -behind), 1))

    def rectangle(low: float, high: float) -> Rectangle:
        return Rectangle.round(corner + out * np.array([low, high + 1j * long]))

    return Lid(rectangle(0, thick), rectangle(-_OFF_THE_BOX - deep, -_OFF_THE_BOX))


def _keeps_off(
    one: Rectangle, its: Move, other: Rectangle, theirs: Move, seated: bool = False
) -> bool:
    """Two that start apart can only meet at a corner."""
    seen = Move(its.turn / theirs.turn, (its.shift - theirs.shift) / theirs.turn)
    corners = seen.track(one.corners)
    gaps = np.minimum(
        other.distance(corners), one.distance((other.corners[:, None] - seen.shift) / seen.turn)
    )
    gone = np.abs(corners - corners[:, :1]).max(axis=0)
    least = np.minimum(0.9 * _OFF_THE_BOX + gone / 20, _CLEAR) if seated else _CLEAR
    return bool((gaps > least).all()) and not one.region.intersects(other.region)


def _is_firm(chain: Chain, lids: list[Lid], level: Level) -> bool:
    ends = [end for lid in lids for end in lid.ends.tolist()]
    loops = Loops(chain.pivots, chain.count, [post.bodies[0] for post in chain.posts], ends)
    limits = SLACK * level.most_speed, SLACK * level.most_shift
    leverages = (loops.leverage(chain.states[::every]) for every in (20, 2))
    return all(each.speed.max() < limits[0] and each.shift.max() < limits[1] for each in leverages)


def _size(chain: Chain, lids: list[Lid], corner: complex, level: Level, stream: Stream) -> Size:
    moves = _moves(chain)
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
    return Size(screw, plate, width, room, posed, in_the_way, *limits)


def _steps_to_state(ends: Places, count: int, stream: Stream) -> list[int]:
    """Spread by the lids' travel, which says nothing of the crank's."""
    travel = np.r_[0, np.linalg.norm(np.diff(np.concatenate(ends)), axis=0).cumsum()]
    shares = np.arange(1, count + 1) + np.r_[stream.within(Span(-0.2, 0.2), count - 1), 0]
    steps = np.searchsorted(travel, shares / count * travel[-1])
    return [min(int(step), len(travel) - 2) for step in steps]


def _pose(lid: Lid, move: Move, step: int, level: Level, stream: Stream) -> LidPose:
    """Blurred, or only the plant would fit the poses exactly."""
    blur = stream.around(0, Span(0, _BLUR * level.near), 2)
    ends = move.track(lid.ends)[:, step] + blur
    x, y = (round(float(each), 2) for each in (ends.mean().real, ends.mean().imag))
    turn = np.diff(ends)[0] / np.diff(lid.ends)[0] / move.turn[0, step]
    angle = np.unwrap(np.angle(move.turn[0]))[step] + cmath.phase(turn)
    return LidPose(x, y, round(math.degrees(angle), 2))
