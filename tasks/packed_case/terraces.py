"""Where two decks meet, so that tall things lie opposite short ones. Lengths are in tenths."""

import itertools
from collections.abc import Sequence

from pytest_nurb.task import Rolls

from .mosaic import Cell

_TRIES = 400
# Cells that overlap by this much each way have components that can bear on each other.
_BEARING = 66
_TELLING = 40


def terraces(
    lower: Sequence[Cell], upper: Sequence[Cell], low: int, high: int, rolls: Rolls
) -> list[int]:
    """The top of each lower cell, then the bottom of each upper one. Each bears on another.

    It is empty if some cell has none to bear on.
    """
    cells, count = [*lower, *upper], len(lower)

    def opposite(least: int) -> list[list[int]]:
        return [
            [
                n
                for n in (range(count, len(cells)) if index < count else range(count))
                if min(cell.shared(cells[n], 0), cell.shared(cells[n], 1)) >= least
            ]
            for index, cell in enumerate(cells)
        ]

    def variety(levels: list[int]) -> int:
        return sum(min(abs(a - b), _TELLING) for a, b in itertools.combinations(levels, 2))

    near, bearing = opposite(-3), opposite(_BEARING)

    if not all(bearing):
        return []

    def all_bear(levels: list[int]) -> bool:
        return all(any(levels[n] == at for n in bearing[i]) for i, at in enumerate(levels))

    levels = [(low + high) // 2] * len(cells)
    for _ in range(_TRIES):
        centre, reach, step = rolls.pick(cells), rolls.count(0, 600), rolls.count(-40, 40)
        tried = [
            min(max(at + step, low), high)
            if cell.shared(centre, 0) + cell.shared(centre, 1) > 300 - 2 * reach
            else at
            for cell, at in zip(cells, levels, strict=True)
        ]
        tried[count:] = [max(tried[n] for n in each) for each in near[count:]]
        tried[:count] = [min(tried[n] for n in each) for each in near[:count]]
        if all_bear(tried) and variety(tried) >= variety(levels):
            levels = tried
    return levels
