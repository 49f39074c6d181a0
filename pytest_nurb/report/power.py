"""The size of gap that `compare` can find in a number of sessions."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from pytest_nurb.counts import counted
from pytest_nurb.report.permutation import BY_CHANCE

POWER = 0.8
STRONG_PASSES = 0.9
"""The pass rate of the stronger agent."""
_FAILURES = np.linspace(0.4, 0.9, 11)
"""What a failed trial scores. Most published ones do."""


class DetectableGap(NamedTuple):
    gap: float
    """In score."""
    passes: float
    """The pass rate of the weaker agent."""


def detectable_gap(sessions: int) -> DetectableGap | None:
    """The smallest that is found 4 times in 5, when each of two agents has that many sessions, one
    for each task and seed. `None` if even an agent that never passes would be missed more often."""
    for percent in range(round(100 * STRONG_PASSES) - 1, -1, -1):
        if sessions > 5 and _is_found(passes := percent / 100, sessions):
            return DetectableGap((STRONG_PASSES - passes) * float(1 - _FAILURES.mean()), passes)
    return None


def what_it_can_detect(sessions: int) -> str:
    opening = f"With {counted(sessions, 'session')} for each of two agents, `compare`"
    if (found := detectable_gap(sessions)) is None:
        return f"{opening} would miss most gaps, however large."
    return (
        f"{opening} detects a gap in score of {found.gap:.2g} or more 4 times in 5: that between "
        f"passing {found.passes:.0%} and {STRONG_PASSES:.0%} of trials."
    )


def _is_found(passes: float, sessions: int) -> bool:
    """By the normal curve, as the mean difference less the most that chance would give it."""
    scores = np.append(_FAILURES, 1)
    strong, weak = (
        np.append(np.full(len(_FAILURES), (1 - rate) / len(_FAILURES)), rate)
        for rate in (STRONG_PASSES, passes)
    )
    gaps, chances = np.subtract.outer(scores, scores), np.outer(strong, weak)
    square = float(np.sum(chances * gaps**2))
    by_chance = BY_CHANCE * sqrt(square / sessions)
    # A large difference raises the mean, but also what chance would give.
    pull = gaps - by_chance * gaps**2 / (2 * square)
    spread = sqrt(float(np.sum(chances * pull**2) - np.sum(chances * pull) ** 2) / sessions)
    return float(np.sum(chances * gaps)) - by_chance >= NormalDist().inv_cdf(POWER) * spread
