"""Which bodies each dyad hangs on, chosen so that no small part of the plant can be found alone.

A group of links has three freedoms for each link, and loses two for each pivot among them, the
plate and the lids. The poses say something about it only if that leaves fewer than none.
"""

import itertools
from functools import cache

import numpy as np
from numpy.typing import NDArray

from .levels import Level
from .stream import Stream

Pair = tuple[int, int]
Counts = NDArray[np.int8]

_PATIENCE = 300


def drawn_plan(level: Level, stream: Stream) -> list[Pair]:
    """For each dyad, the bodies of its first link and its second. The last ones carry the lids."""
    has, dyads = _groups(level), range(1, level.bars // 2 - 1)
    unheld = 3 * (has.sum(axis=0, dtype=np.int8) - 1 - level.lids) - 2 * has[1]

    def drawn(dyad: int) -> Pair:
        bodies = range(min(2 * dyad + 2, level.core))
        first = stream.pick(bodies[1:])
        return first, stream.pick([each for each in bodies if each != first])

    def lost(dyad: int, pair: Pair) -> Counts:
        one, other = has[2 * dyad + 2 : 2 * dyad + 4]
        return np.asarray(2 * (one * (has[pair[0]] + other) + other * has[pair[1]]))

    def flaws(plan: list[Pair], freedoms: Counts) -> int:
        # With two pivots on the plate, all could follow one rocker and plainly retrace its way.
        afloat = level.core > 6 and all(second for _, second in plan[2 : level.core // 2 - 1])
        bearing = {body // 2 for pair in plan for body in pair}
        idle = sum(dyad not in bearing for dyad in range(1, level.core // 2))
        return afloat + idle + int(np.count_nonzero(freedoms < 0))

    while True:
        plan = [(1, 0), *map(drawn, dyads)]
        freedoms = unheld - sum(itertools.starmap(lost, enumerate(plan)))
        for _ in range(_PATIENCE):
            if not (least := flaws(plan, freedoms)):
                return plan
            dyad = stream.pick(dyads)
            other = [*plan[:dyad], drawn(dyad), *plan[dyad + 1 :]]
            its = freedoms + lost(dyad, plan[dyad]) - lost(dyad, other[dyad])
            if flaws(other, its) <= least:
                plan, freedoms = other, its


@cache
def _groups(level: Level) -> Counts:
    """For each body and each small group of links, whether it is in it, or its way is known."""
    known = 0, *range(level.core, level.bars, 2)
    links = [1 << body for body in range(level.bars) if body not in known]
    groups = (itertools.combinations(links, size) for size in range(level.hidden))
    bits = np.fromiter(map(sum, itertools.chain(*groups)), int) | sum(1 << each for each in known)
    return np.asarray(bits >> np.arange(level.bars)[:, None] & 1, np.int8)
