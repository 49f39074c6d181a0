"""Whether fresh trials match a claimed score. docs/tiers.md states the test.

It is a test by betting. Whoever stakes a share of their wealth on each score being above `m`
cannot expect to gain if the true mean is `m` or less, whatever the scores' distribution. By Ville's
inequality, the chance that they *ever* multiply it by 20 is then at most 1 in 20. So the test may
be repeated as trials come in.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.special import logsumexp

Verdict = Literal["validated", "disputed", "inconclusive"]
Numbers = NDArray[np.float64]

MARGIN = 0.15
FAR = 0.25
"""A claim that is off by this much misleads, even if it has so few trials that it may be luck."""
TO_VALIDATE = 20
# Higher, since it is an accusation.
TO_DISPUTE = 50
MOST_ROUNDS = 200

# Closer together near 1, since most scores are 1.0 and a bold stake then pays best.
_STAKES = np.sin(np.pi / 2 * (np.arange(16) + 0.5) / 16)
_MEANS = np.linspace(0.005, 0.995, 100)


@dataclass(frozen=True)
class Claim:
    """A submission's scores. Trials on one task and seed may all be alike, so they count once."""

    scores: Numbers
    weights: Numbers
    """At most 1, and the same in sum for every task."""
    tasks: int

    @classmethod
    def of(cls, trials: Mapping[str, Mapping[int, Sequence[float]]]) -> "Claim":
        """From the scores of each task and seed."""
        cells = [(seeds, each) for seeds in trials.values() for each in seeds.values()]
        shares = np.array([len(each) / sum(map(len, seeds.values())) for seeds, each in cells])
        return cls(np.array([fmean(each) for _, each in cells]), shares / shares.max(), len(trials))

    @property
    def mean(self) -> float:
        return float(np.average(self.scores, weights=self.weights))


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    match_e_value: float
    difference_e_value: float


class Match:
    """Add whole rounds to it: one score for each task, each on a seed of its own."""

    def __init__(self, claim: Claim) -> None:
        self._claimed = _wealth(_gains(claim.scores, _MEANS, claim.weights).sum(axis=-1))
        ends = claim.mean + np.array([-MARGIN, MARGIN, -FAR, FAR])
        # No mean lies beyond an end that is outside 0 to 1.
        self._passable = (ends > 0) & (ends < 1)
        self._means = np.concatenate([np.where(self._passable, ends, 0.5), _MEANS])
        self._fresh = np.zeros((2, len(self._means), len(_STAKES)))

    def add(self, scores: Sequence[float] | Numbers, each_counts: Numbers | float = 1) -> None:
        self._fresh += (_gains(np.asarray(scores), self._means) * each_counts).sum(axis=-1)

    def judge(self) -> Judgement:
        above, below = _wealth(self._fresh)
        inside = np.min([above[0], below[1]], where=self._passable[:2], initial=np.inf)
        far_off = np.max([below[2], above[3]], where=self._passable[2:], initial=-np.inf)
        inflated, deflated = self._claimed[0] + below[4:], self._claimed[1] + above[4:]
        # Against the one true mean that would best explain both sets of scores.
        beyond_noise = np.logaddexp(inflated, deflated).min() - np.log(2)
        logs = np.minimum([inside, max(beyond_noise, far_off)], 20)  # so that none overflows
        match_e_value, difference_e_value = np.exp(logs).tolist()
        verdict: Verdict = "validated" if match_e_value >= TO_VALIDATE else "inconclusive"
        verdict = "disputed" if difference_e_value >= TO_DISPUTE else verdict
        return Judgement(verdict, match_e_value, difference_e_value)


def judge(claim: Claim, fresh: Sequence[float]) -> Judgement:
    match = Match(claim)
    match.add(fresh)
    return match.judge()


def rounds_to_a_verdict(claim: Claim, fresh: Sequence[float]) -> int | None:
    """How many more, if they score like the fresh trials or, with none yet, like the claim."""
    match = Match(claim)
    match.add(fresh)
    like, weights = (
        (fresh, np.ones(len(fresh))) if fresh else (claim.scores.tolist(), claim.weights)
    )
    for more in range(1, MOST_ROUNDS + 1):
        match.add(like, weights * claim.tasks / weights.sum())
        if match.judge().verdict != "inconclusive":
            return more
    return None


def _gains(scores: Numbers, means: Numbers, weights: Numbers | float = 1) -> Numbers:
    """The log of each bet's return: for above and below, each mean, each stake and each score."""
    at = means[:, None, None]
    returns = np.stack([scores / at, (1 - scores) / (1 - at)]) - 1
    return np.log1p(_STAKES[:, None] * weights * returns)


def _wealth(gains: Numbers) -> Numbers:
    """The log of what has become of 1, split evenly between the stakes."""
    return np.asarray(logsumexp(gains, axis=-1) - np.log(len(_STAKES)))
