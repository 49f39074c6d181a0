"""An exact permutation test: could chance alone have put this much of the loss on one side?

With one score a side in each group it is the paired sign-flip test. scipy's `permutation_test`
has no groups, and samples at random past a dozen pairs. This adds up the groups' distributions
instead, so it gives the same answer every time, in under a millisecond.
"""

from collections.abc import Sequence
from math import ceil, fsum, sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

TEST_TAIL = 0.0235
"""A little under half of 5%, since the bounds too can call a gap real."""
BY_CHANCE = -NormalDist().inv_cdf(TEST_TAIL)
"""The most standard errors that chance gives, on the normal curve."""

# Losses are rounded to steps, of which all together have about this many. The rounding does not
# look at whose a loss is, so the test stays exact.
_STEPS = 8192
# Past this much work the normal curve takes over, though later where few scores are drawn.
_MOST_WORK, _FEW_DRAWS, _MOST_WORK_FOR_FEW = 400, 30, 20_000
_TIE = 1e-9


class Group(NamedTuple):
    """Scores that could as well have been either side's, if the two sides are alike."""

    weight: float
    behind: Sequence[float]
    ahead: Sequence[float]


class _Losses(NamedTuple):
    """How much a group's scores, those short of its best, would add to the lead if `behind`."""

    behind: list[float]
    ahead: list[float]
    places: int
    """How many of its scores are `behind`."""
    size: int

    @property
    def number(self) -> int:
        return len(self.behind) + len(self.ahead)

    @property
    def draws(self) -> int:
        """The most of its losses that the smaller side could have."""
        return min(self.number, self.places, self.size - self.places)


def lead_beyond_chance(groups: Sequence[Group]) -> float:
    """The weighted lead of `ahead`, less the most that chance gives. Above 0 only if it is real."""
    losses = [each for each in map(_losses, groups) if each.number]
    if not losses:
        return 0.0
    few = sum(each.draws for each in losses) < _FEW_DRAWS
    if sum(each.number * each.draws for each in losses) > (
        _MOST_WORK_FOR_FEW if few else _MOST_WORK
    ):
        return _by_the_normal_curve(losses)
    return _exactly(losses)


def _losses(group: Group) -> _Losses:
    weight, behind, ahead = group
    best, scale = max(*behind, *ahead), weight * (1 / len(behind) + 1 / len(ahead))
    return _Losses(
        [scale * (best - score) for score in behind if best - score > _TIE],
        [scale * (best - score) for score in ahead if best - score > _TIE],
        len(behind),
        len(behind) + len(ahead),
    )


def _exactly(losses: Sequence[_Losses]) -> float:
    step = fsum(loss for each in losses for loss in (*each.behind, *each.ahead)) / _STEPS
    chances, seen = np.ones(1), 0
    for each in losses:
        steps = [ceil(loss / step - 1e-6) for loss in (*each.behind, *each.ahead)]
        seen += sum(steps[: len(each.behind)])
        chances = _after_dealing(chances, steps, each.places, each.size)
    at_least = np.cumsum(chances[::-1])[::-1]
    most_by_chance = int(np.count_nonzero(at_least > TEST_TAIL + _TIE)) - 1
    return (seen - most_by_chance) * step


def _after_dealing(
    before: NDArray[np.float64], steps: Sequence[int], places: int, size: int
) -> NDArray[np.float64]:
    """The chance of each total, once `places` of a group's `size` scores are drawn at random."""
    if len(steps) == 1:  # the usual case, which needs no table
        after = np.zeros(len(before) + steps[0])
        after[: len(before)] = before * (1 - places / size)
        after[steps[0] :] += before * (places / size)
        return after
    if 2 * places > size:  # drawing the others instead keeps the table small
        return _after_dealing(before[::-1], steps, size - places, size)[::-1]
    # By how many have been drawn so far, and their total.
    table = np.zeros((min(places, len(steps)) + 1, len(before) + sum(steps)))
    table[0, : len(before)] = before
    free = places - np.arange(len(table))[:, np.newaxis]
    for dealt, step in enumerate(steps):
        drawn = table * np.minimum(free / (size - dealt), 1)
        table -= drawn
        table[1:, step:] += drawn[:-1, : table.shape[1] - step]
    return np.asarray(table.sum(axis=0))


def _by_the_normal_curve(losses: Sequence[_Losses]) -> float:
    """For hundreds of losses, where it is as good, with a correction for continuity."""
    lead, variance, smallest = 0.0, 0.0, 1.0
    for behind, ahead, places, size in losses:
        every = behind + ahead
        total, share = sum(every), places / size
        lead += sum(behind) - share * total
        squares = sum(loss * loss for loss in every) - total * total / size
        variance += squares * share * (size - places) / (size - 1)
        smallest = min(smallest, *every)
    return lead - smallest / 2 - BY_CHANCE * sqrt(variance)
