"""Deriving a problem from a linkage: its lids, boxes, poses, pipes and room."""

import cmath
import itertools
import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from pytest_nurb.geometry import Span
from pytest_nurb.task import Dice

from .cabinet import HEAD_TALL, LID_LONG, Lid, LidPose, Pipe, Places, Rectangle, Size
from .chain import POST_ACROSS, Chain, Move
from .kinematics import Loops
from .levels import LEVELS, Level
from .plant import FIXED_WITHIN, SLACK, chains
from .stream import Stream

THICKNESS, PITCH = 3.1, 3.4
"""Of the plant's layers."""

_LID_LONG, _LID_THICK, _BOX_DEEP = Span(60, 95), Span(12, 14), Span(20, 30)
_OFF_THE_BOX = 1.0
_CLEAR = 3.0
_TURNS, _PLACINGS = 30, 6
# How far a stated pose lies from the plant's, as a share of how far it may.
_BLUR = 0.4
_PIPE, _PIPE_GAP = Span(10, 22), Span(4, 25)
_STUB, _STUBS_WITHIN = Span(6, 12), Span(65, 160)
# Half the width of whatever is widest.
_HALF = _LID_THICK.high / 2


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
            if not (lids := _lids(chain, stream)):
                continue
            if _is_firm(chain, lids, level):
                return Planted(_size(chain, lids, plate, level, stream), chain)
            break
    raise AssertionError("chains have no end")


def _lids(chain: Chain, stream: Stream) -> list[Lid] | None:
    """One on each post, each with a box that it lifts off. The first lies flat."""
    moves = _moves(chain)
    still = chain.moves[0]
    placed: list[tuple[Lid, Move]] = []
    for post, move in zip(chain.posts, moves, strict=True):
        at = post.ends.item(0)
        start = move.track(np.array([at]))[0, 4] - at
        out = max([1j, 1, -1] if placed else [1j], key=lambda way: (start / way).real)
        if (start / out).real < 0.4 * abs(start):
            return None
        for _ in range(_PLACINGS):
            lid = _lid(at, out, stream)
            if _keeps_off(lid.closed, move, lid.box, still, seated=True) and all(
                _keeps_off(*one, *other)
                for old, its in placed
                for one in ((lid.closed, move), (lid.box, still))
                for other in ((old.closed, its), (old.box, still))
            ):
                placed.append((lid, move))
                break
        else:
            return None
    return [lid for lid, _ in placed]


def _moves(chain: Chain) -> list[Move]:
    return [chain.moves[post.bodies[0]] for post in chain.posts]


def _lid(post: complex, out: complex, stream: Stream) -> Lid:
    long, thick, deep = (stream.one(each) for each in (_LID_LONG, _LID_THICK, _BOX_DEEP))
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
    ends = np.concatenate([lid.ends for lid in lids])
    loops = Loops(chain.pivots, chain.count, [post.bodies[0] for post in chain.posts], ends)
    limits = SLACK * level.most_speed, SLACK * level.most_shift
    leverages = (loops.leverage(chain.states[::every]) for every in (20, 2))
    return all(each.speed.max() < limits[0] and each.shift.max() < limits[1] for each in leverages)


def _size(chain: Chain, lids: list[Lid], plate: complex, level: Level, stream: Stream) -> Size:
    moving = list(zip(lids, _moves(chain), strict=True))
    ends = np.concatenate([move.track(lid.ends) for lid, move in moving])
    # By the lids' travel, which says nothing of the crank's.
    travel = np.r_[0, np.linalg.norm(np.diff(ends), axis=0).cumsum()]
    shares = (
        np.arange(1, level.poses + 1) + np.r_[stream.within(Span(-0.2, 0.2), level.poses - 1), 0]
    )
    steps = np.minimum(np.searchsorted(travel, shares / level.poses * travel[-1]), len(travel) - 2)
    posed = (
        replace(lid, poses=tuple(_pose(lid, move, step, level, stream) for step in steps))
        for lid, move in moving
    )
    outline = Rectangle.round(np.array([0, plate]))
    fixed = [outline, *(lid.box for lid in lids)]
    boards = ends.reshape(len(lids), 2, -1)
    links = np.array([chain.track(piece)[:, 0] for piece in chain.pieces])
    swept = Rectangle.round(np.r_[ends.ravel(), links.ravel(), *(each.corners for each in fixed)])
    spare = np.array([complex(stream.one(level.spare), stream.one(level.spare)) for _ in "lh"])
    room = Rectangle.round(swept.corners[::3] + (spare + _HALF * (1 + 1j)) * np.array([-1, 1]))
    width = round((chain.layers.max().item() + 1) * PITCH + HEAD_TALL + stream.one(Span(0, 0.3)), 1)
    lows = np.array([chain.layers[[*each.bodies]].min() - each.below for each in chain.pieces])

    # Each is drawn without regard to the links, and dropped if it is in their way. One that hugged
    # them would outline them.
    def pipe() -> Pipe | None:
        diameter = stream.one(_PIPE)
        x, y = (stream.one(span.inset(diameter / 2)) for span in (room.x, room.y))
        found = Pipe(x, y, diameter, round(width + LID_LONG, 1))
        near = _PIPE_GAP.low < _gap(found, boards) < _PIPE_GAP.high
        return found if near and _is_free(found, links, fixed) else None

    def stub() -> Pipe | None:
        at = np.round(stream.around(outline.middle, _STUBS_WITHIN, 1), 1).item()
        found = Pipe(
            at.real, at.imag, stream.one(_STUB), stream.one(Span(2 * PITCH, width - PITCH))
        )
        reached = links[lows * PITCH < found.length + 1]
        inside = room.region.contains(found.region)
        return found if inside and _is_free(found, reached, [outline]) else None

    pipes: list[Pipe] = []
    for drawn, count in ((pipe, level.pipes), (stub, level.stubs)):
        tries = filter(None, (drawn() for _ in range(60 * count)))
        spaced = (new for new in tries if all(_are_apart(new, old) for old in pipes))
        for new in itertools.islice(spaced, count):
            pipes.append(new)
    return Size(
        screw=round(2.8 + stream.pick(range(41)) / 100, 2),
        plate=outline,
        width=width,
        room=room,
        lids=tuple(posed),
        pipes=tuple(pipes),
        near=level.near,
        most_speed=level.most_speed,
        most_shift=level.most_shift,
    )


def _pose(lid: Lid, move: Move, step: int, level: Level, stream: Stream) -> LidPose:
    """Blurred, or only the plant would fit the poses exactly."""
    blur = stream.around(0, Span(0, _BLUR * level.near), 2)
    ends = move.track(lid.ends)[:, step] + blur
    x, y = (round(float(each), 2) for each in (ends.mean().real, ends.mean().imag))
    turn = np.diff(ends)[0] / np.diff(lid.ends)[0] / move.turn[0, step]
    angle = np.unwrap(np.angle(move.turn[0]))[step] + cmath.phase(turn)
    return LidPose(x, y, round(math.degrees(angle), 2))


def _gap(pipe: Pipe, segments: Places) -> float:
    """To the nearest that a lid or a link gets, from the ends of its middle line at each step."""
    at, start, along = complex(pipe.x, pipe.y), segments[:, 0], segments[:, 1] - segments[:, 0]
    share = ((at - start) * along.conj()).real / (np.abs(along) ** 2 + 1e-9)
    return float(np.abs(start + along * share.clip(0, 1) - at).min()) - pipe.diameter / 2 - _HALF


def _is_free(pipe: Pipe, links: Places, fixed: list[Rectangle]) -> bool:
    at = np.array(complex(pipe.x, pipe.y))
    return (
        all(each.distance(at) > pipe.diameter / 2 + 2 for each in fixed) and _gap(pipe, links) > 0
    )


def _are_apart(one: Pipe, other: Pipe) -> bool:
    return math.dist((one.x, one.y), (other.x, other.y)) > one.diameter + other.diameter
