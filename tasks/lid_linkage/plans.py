"""Which bodies each dyad hangs on, chosen so that no small part of the plant can be found alone."""

import numpy as np

from .levels import Level
from .stream import Stream

Pair = tuple[int, int]


def drawn_plan(level: Level, stream: Stream) -> list[Pair]:
    """For each dyad, the bodies of its first link and its second. The last ones carry the lids."""
    core = level.bars - 2 * level.lids
    while True:
        plan = [(1, 0)]
        for count in range(4, level.bars, 2):
            # Each hangs on the one before, or the first lid would not need them all.
            firsts = range(2, core) if count > core else range(count - 2, count - (count == core))
            first = stream.pick(firsts)
            others = range(int(count + 2 >= core), min(count, core))
            plan.append((first, stream.pick([each for each in others if each != first])))
        if fewest_hidden(plan, level.lids) >= level.hidden:
            return plan


def fewest_hidden(plan: list[Pair], lids: int) -> int:
    """The fewest links that, taken by themselves, could not follow just any motion of the lids."""
    pivots = [(0, 1)]
    for link, (first, second) in zip(range(2, 99, 2), plan, strict=False):
        pivots += [(first, link), (link, link + 1), (second, link + 1)]
    count = 2 * len(plan) + 2
    links = [body for body in range(1, count) if body % 2 or body < count - 2 * lids]
    sets = np.arange(2 ** len(links), dtype=np.uint32)
    has = {body: (sets >> bit & 1).astype(np.int8) for bit, body in enumerate(links)}
    sizes = sum(has.values(), np.int8(0))
    held = sum(has.get(one, 1) & has.get(other, 1) for one, other in pivots)
    return int(np.asarray(sizes)[2 * held > 3 * sizes].min())
