"""The paired difference between two rows' scores, and whether it is real."""

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from math import fsum, log2, sqrt
from typing import Literal

from pytest_nurb.report.intervals import (
    Cell,
    Design,
    Estimate,
    Sample,
    bounded_interval,
)
from pytest_nurb.report.permutation import BY_CHANCE, TEST_TAIL, Group, lead_beyond_chance
from pytest_nurb.report.task_level import TaskLevel

Scores = Mapping[Cell, Sequence[float]]
Verdict = Literal["better", "worse", "same", "unsettled"]
MARGIN = 0.05
"""By default, a difference that is too small to matter."""
MOST_SEEDS = 100_000
_LEAST_TESTED = 0.01
"""Frequent tiny losses pass the test, though a rare failure of the other side outweighs them.
So a smaller gap than this is left to the bound."""


@dataclass(frozen=True)
class Difference:
    """B minus A. Its verdict is read from its interval, so the two cannot disagree."""

    sample_a: Sample
    sample_b: Sample
    cells_a: Collection[Cell]
    cells_b: Collection[Cell]
    """The instances that it rests on."""
    a: float
    b: float
    estimate: Estimate
    paired: bool

    @classmethod
    def of(cls, a: Scores | Sample, b: Scores | Sample) -> "Difference":
        """On the instances that both have. They must share a task, and a level of it.

        Where there are none, or the two's own intervals lie apart and say more, those decide.
        """
        a, b = (each if isinstance(each, Sample) else Sample(each) for each in (a, b))
        a, b = a.on(b.task_levels), b.on(a.task_levels)
        x, y = a.estimate, b.estimate
        apart = Estimate(round(y.mean - x.mean, 12), y.low - x.high, y.high - x.low)
        own = cls(a, b, a.scores.keys(), b.scores.keys(), x.mean, y.mean, apart, paired=False)
        if not (shared := sorted(a.scores.keys() & b.scores.keys())):
            return own
        design = Design.of(shared)
        means = design.mean(a.means), design.mean(b.means)
        paired = cls(a, b, shared, shared, *means, _paired_interval(a, b, design), paired=True)
        if own.sign in (0, paired.sign):
            return paired
        return replace(own, paired=len(shared) == own.instances)

    @property
    def sign(self) -> int:
        """0 unless the difference is real."""
        return (self.estimate.low > 0) - (self.estimate.high < 0)

    @property
    def tasks(self) -> list[str]:
        return sorted({each.task for each in self.task_levels})

    @property
    def task_levels(self) -> list[TaskLevel]:
        return sorted({part for part, _ in self.cells_a})

    @property
    def instances(self) -> int:
        return len({*self.cells_a, *self.cells_b})

    def verdict(self, margin: float) -> Verdict:
        if self.sign:
            return "better" if self.sign > 0 else "worse"
        return "same" if _is_within(self.estimate, margin) else "unsettled"

    def seeds_to_settle(self, margin: float) -> int | None:
        """New ones, with a trial of each task and level, if the scores stay as they are.

        `None` if that is out of reach, or if no instance is shared to tell by.
        """
        if self.verdict(margin) != "unsettled":
            return 0
        if not self.paired:
            return None
        design, mean = Design.of(self.cells_a), self.estimate.mean
        of_a_seed = round(Design.of([(part, 0) for part in self.task_levels]).size, 9)
        a, b = self.sample_a, self.sample_b
        # Of the difference between two single trials.
        squares = {
            c: (b.means[c] - a.means[c]) ** 2 + a.variance(c) + b.variance(c) for c in self.cells_a
        }
        square = design.mean(squares)
        differing = design.mean({cell: each > 1e-12 for cell, each in squares.items()})

        def settles(seeds: int) -> bool:
            size = design.size + seeds * of_a_seed
            # Fewer differences than this could all point one way by chance.
            enough = differing * size >= -log2(TEST_TAIL)
            if enough and abs(mean) >= max(_LEAST_TESTED, BY_CHANCE * sqrt(square / size)):
                return True
            return _is_within(_bounded(mean, max(square - mean**2, 0) / size, size), margin)

        seeds = bisect_left(range(MOST_SEEDS), True, lo=1, key=settles)
        return seeds if seeds < MOST_SEEDS else None


def _paired_interval(a: Sample, b: Sample, design: Design) -> Estimate:
    gaps = {cell: b.means[cell] - a.means[cell] for cell in design.weights}
    # A task with one seed can only speak for that seed, whose trials are then the evidence.
    alone = [cell for cell in gaps if design.seeds[cell[0]] == 1]
    pairs = {cell: min(len(a.scores[cell]), len(b.scores[cell])) for cell in alone}
    repeated = {
        cell: sum(each.variance(cell) / (len(each.scores[cell]) - 1) for each in (a, b))
        for cell in alone
        if pairs[cell] > 1
    }
    variance, effect = design.spread(gaps, repeated)
    size = 1 / fsum(weight**2 / pairs.get(cell, 1) for cell, weight in design.weights.items())
    mean, low, high = _bounded(design.mean(gaps), variance, size / effect)
    if abs(mean) < _LEAST_TESTED:
        return Estimate(mean or 0.0, low, high)
    behind, ahead = (a, b) if mean > 0 else (b, a)
    groups = [
        Group(weight, behind.scores[cell], ahead.scores[cell])
        if cell in pairs
        else Group(weight, [behind.means[cell]], [ahead.means[cell]])
        for cell, weight in design.weights.items()
        if gaps[cell] or cell in pairs
    ]
    # The bound allows for scores not yet seen, so it holds 0 long after the test has ruled 0 out.
    # The test then gives the nearer end, but only the bound may claim a gap that matters.
    if (lead := min(lead_beyond_chance(groups), abs(mean), MARGIN)) <= 0:
        return Estimate(mean, low, high)
    return (
        Estimate(mean, max(low, lead), high) if mean > 0 else Estimate(mean, low, min(high, -lead))
    )


def _bounded(mean: float, variance: float, size: float) -> Estimate:
    """For differences, which lie between -1 and 1."""
    _, low, high = bounded_interval((mean + 1) / 2, variance / 4, size)
    return Estimate(mean, min(2 * low - 1, mean), max(2 * high - 1, mean))


def _is_within(estimate: Estimate, margin: float) -> bool:
    return -margin <= estimate.low and estimate.high <= margin
