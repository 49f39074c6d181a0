"""Drawing a linkage that works: a crank, and then dyad by dyad, going back where it gets stuck."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pytest_nurb.geometry import Loops, Span

from .anchors import anchors, knees
from .candidates import Candidates
from .chain import FIXED_WITHIN, LOWEST_LAYER, STEPS, Chain, Move, Piece
from .levels import Level
from .lids import Cover
from .plans import drawn_plan
from .stream import Stream

_SLACK = 0.85
"""The share of a limit on leverage that the plant may use."""

_LONGEST_PART = 220.0
_COARSE = STEPS // 24
_KNEES, _MOST_KEPT, _FINALISTS = 300, 100, 8
_BATCHES, _MORE_PER_LID = 2, 2
# After so many with no progress, a fresh start is the better bet.
_DEAD_ENDS = 6


@dataclass(frozen=True)
class Plant:
    chain: Chain
    covers: tuple[Cover, ...] = ()

    def moved(self, turn: complex, shift: complex) -> "Plant":
        covers = tuple(each.moved(turn, shift) for each in self.covers)
        return Plant(self.chain.moved(turn, shift), covers)


def plant(level: Level, pitch: float, stream: Stream) -> Plant:
    """The middle of its plate is at 0, and its first lid lies flat."""
    while True:
        choices = [_grown(Plant(_crank(level, pitch, stream)), level, stream)]
        deepest = dead_ends = 0
        while choices and dead_ends < _DEAD_ENDS:
            if not (found := next(choices[-1], None)):
                choices.pop()
                dead_ends += 1
            elif len(found.covers) == level.lids:
                return found
            else:
                choices.append(_grown(found, level, stream))
                if len(choices) > deepest:
                    deepest, dead_ends = len(choices), 0


def _crank(level: Level, pitch: float, stream: Stream) -> Chain:
    at = stream.around(0, Span(0, FIXED_WITHIN), 1)
    angles = np.linspace(0, math.radians(stream.one(level.crank)), STEPS + 1)[None]
    turns = (np.exp(1j * way * angles) for way in (0, stream.pick([1, -1])))
    moves = tuple(Move(turn, at - turn * at) for turn in turns)
    layers = np.array([[0], [LOWEST_LAYER]])
    grids = stream.around(0, Span(pitch, pitch), 2)
    return Chain(drawn_plan(level, stream), moves, layers, (Piece.screw(0, 1, at),), grids)


def _grown(so_far: Plant, level: Level, stream: Stream) -> Iterator[Plant]:
    """With one more dyad: the best of each batch that holds at every step."""
    for batch in _batches(so_far, level, stream):
        for best in itertools.islice(batch.clear(_COARSE), _FINALISTS):
            moves = best.moving(0, 1) and best.opening(so_far.covers, level, 1)
            if not (moves and best.works(1).any() and _fits_the_bed(chain := best.chosen())):
                continue
            found = Plant(chain, (*so_far.covers, best.cover) if best.cover else ())
            if len(found.covers) == 1:
                found = found.moved(1j / found.covers[0].lid.out.item(), 0)
            if not found.covers or _is_firm(found, level):
                yield found
            break


def _batches(so_far: Plant, level: Level, stream: Stream) -> Iterator[Candidates]:
    chain, covers = so_far.chain, so_far.covers
    bodies, takes_a_lid = chain.plan[chain.count // 2 - 1], chain.count >= level.core
    one, other = (anchors(chain, body, level, stream) for body in bodies)
    if not (one and other):
        return
    layers = chain.layers_with(bodies, level.layers)
    for _ in range(_BATCHES + _MORE_PER_LID * (takes_a_lid + len(covers))):
        some = knees(one, other, abs(chain.grids[1]), level.swing, stream).only(slice(_KNEES))
        if not (batch := Candidates(chain, bodies, layers, some).moving(level.swing, _COARSE)):
            return
        if takes_a_lid:
            if not (batch := batch.only(np.flatnonzero(batch.works(_COARSE).any(axis=1)))):
                continue
            batch = batch.covered(level.lid, not covers, stream).opening(covers, level, _COARSE)
        if batch:
            yield batch.liveliest(covers, _MOST_KEPT, _COARSE)


def _fits_the_bed(chain: Chain) -> bool:
    for body in range(1, chain.count):
        points = np.hstack([each.ends for each in chain.pieces if body in each.bodies]).ravel()
        if np.abs(points - points[:, None]).max() > _LONGEST_PART:
            return False
    return True


def _is_firm(found: Plant, level: Level) -> bool:
    chain, ends = found.chain, [end for each in found.covers for end in each.ends.ravel()]
    loops = Loops(chain.pivots, chain.count, [each.body for each in found.covers], ends)
    limits = _SLACK * level.most_speed, _SLACK * level.most_shift
    # Only the whole is worth a close look.
    looks = (16, 2) if len(found.covers) == level.lids else (16,)
    leverages = (loops.leverage(chain.states[::every]) for every in looks)
    return all(each.speed.max() < limits[0] and each.shift.max() < limits[1] for each in leverages)
