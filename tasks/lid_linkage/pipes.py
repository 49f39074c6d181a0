"""Placing the pipes. Each is drawn without regard to the links, and dropped if it is in their way.

One that hugged them would outline them.
"""

import math
from dataclasses import dataclass

import numpy as np

from pytest_nurb.geometry import Places, Points, Span

from .cabinet import LID_LONG, Pipe, Rectangle
from .chain import PITCH
from .levels import Level
from .stream import Stream

WIDEST = 14.0
"""Nothing that moves is wider than this about its middle line."""

_PIPE, _FROM_A_LID = Span(10, 22), Span(4, 25)
_STUB, _FROM_THE_MIDDLE = Span(6, 12), Span(65, 160)
_TRIES = 60


@dataclass(frozen=True)
class Sweep:
    lids: Places
    links: Places
    """The two ends of each one's middle line, at each step."""
    lows: Points
    """How near to the wall each of the links is."""
    plate: Rectangle
    boxes: list[Rectangle]
    room: Rectangle
    width: float


def pipes(sweep: Sweep, level: Level, stream: Stream) -> tuple[Pipe, ...]:
    placed: list[Pipe] = []
    for drawn, count in ((_long_pipe, level.pipes), (_stub, level.stubs)):
        enough = len(placed) + count
        for _ in range(_TRIES * count):
            if (new := drawn(sweep, stream)) and all(_are_apart(new, old) for old in placed):
                placed.append(new)
            if len(placed) == enough:
                break
    return tuple(placed)


def _long_pipe(sweep: Sweep, stream: Stream) -> Pipe | None:
    """Near the lids' way, which is known anyway."""
    diameter = stream.one(_PIPE)
    x, y = (stream.one(span.inset(diameter / 2)) for span in (sweep.room.x, sweep.room.y))
    pipe = Pipe(x, y, diameter, round(sweep.width + LID_LONG, 1))
    near = _FROM_A_LID.low < _gap(pipe, sweep.lids) < _FROM_A_LID.high
    return pipe if near and _is_free(pipe, sweep.links, [sweep.plate, *sweep.boxes]) else None


def _stub(sweep: Sweep, stream: Stream) -> Pipe | None:
    at = np.round(stream.around(sweep.plate.middle, _FROM_THE_MIDDLE, 1), 1).item()
    lengths = Span(2 * PITCH, sweep.width - PITCH)
    pipe = Pipe(at.real, at.imag, stream.one(_STUB), stream.one(lengths))
    reached = sweep.links[sweep.lows < pipe.length + 1]
    inside = sweep.room.region.contains(pipe.region)
    return pipe if inside and _is_free(pipe, reached, [sweep.plate]) else None


def _gap(pipe: Pipe, lines: Places) -> float:
    at, start, along = complex(pipe.x, pipe.y), lines[:, 0], lines[:, 1] - lines[:, 0]
    share = ((at - start) * along.conj()).real / (np.abs(along) ** 2 + 1e-9)
    return float(np.abs(start + along * share.clip(0, 1) - at).min()) - (pipe.diameter + WIDEST) / 2


def _is_free(pipe: Pipe, links: Places, fixed: list[Rectangle]) -> bool:
    gaps = (each.distance(np.array(complex(pipe.x, pipe.y))) - pipe.diameter / 2 for each in fixed)
    return all(gap > 2 for gap in gaps) and _gap(pipe, links) > 0


def _are_apart(one: Pipe, other: Pipe) -> bool:
    return math.dist((one.x, one.y), (other.x, other.y)) > one.diameter + other.diameter
