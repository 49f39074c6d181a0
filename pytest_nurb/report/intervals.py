"""Means of scores, and 95% intervals that hold for few, skewed or equal ones."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import fsum, sqrt
from typing import NamedTuple

import scipy

from pytest_nurb.report.task_level import TaskLevel

TAIL = 0.025
"""The chance that a 95% interval misses, on each side."""
Cell = tuple[TaskLevel, int]
"""A task, its level and a seed: one instance, whose trials are not independent of each other."""


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float


class Spread(NamedTuple):
    variance: float
    """Of the mean, over other seeds."""
    effect: float
    """How many times that is what independent instances would give. At least 1."""


@dataclass(frozen=True)
class Design:
    """Each task counts the same, within it each level, and within that each seed."""

    weights: dict[Cell, float]
    seeds: dict[TaskLevel, int]
    """How many each has."""

    @classmethod
    def of(cls, cells: Collection[Cell]) -> "Design":
        seeds = Counter(part for part, _ in cells)
        levels = Counter(part.task for part in seeds)
        each = {part: 1 / (len(levels) * levels[part.task] * n) for part, n in seeds.items()}
        return cls({cell: each[cell[0]] for cell in cells}, seeds)

    @property
    def size(self) -> float:
        """Kish's effective number of instances."""
        return 1 / fsum(weight**2 for weight in self.weights.values())

    def mean(self, values: Mapping[Cell, float]) -> float:
        # Rounded, so that equal scores give exactly that score.
        return round(fsum(weight * values[cell] for cell, weight in self.weights.items()), 12)

    def spread(self, values: Mapping[Cell, float], known: Mapping[Cell, float] = {}) -> Spread:
        """The tasks and their levels are fixed, so their differences add nothing.

        `known` has the variances of values that are their task's only one, where trials tell them.
        """
        centres: dict[TaskLevel, float] = defaultdict(float)
        for (task, _), value in values.items():
            centres[task] += value / self.seeds[task]
        overall, apart = self.mean(values), 0.0
        by_seed: dict[int, float] = defaultdict(float)
        for (task, seed), value in values.items():
            weight, count = self.weights[task, seed], self.seeds[task]
            if count == 1:  # nothing tells its seed's part from its task's
                apart += weight**2 * known.get((task, seed), (value - overall) ** 2)
            else:
                residual = weight * (value - centres[task]) * sqrt(count / (count - 1))
                apart += residual**2
                by_seed[seed] += residual
        # A seed that is hard for every task, or is known by heart, moves them all together.
        variance = max(apart, fsum(each**2 for each in by_seed.values()))
        return Spread(variance, variance / apart if apart > 1e-18 else 1.0)


@dataclass(frozen=True)
class Sample:
    """One row's scores, with what every comparison of it needs."""

    scores: Mapping[Cell, Sequence[float]]

    @cached_property
    def means(self) -> dict[Cell, float]:
        return {cell: fsum(each) / len(each) for cell, each in self.scores.items()}

    @cached_property
    def task_levels(self) -> frozenset[TaskLevel]:
        return frozenset(part for part, _ in self.scores)

    @cached_property
    def estimate(self) -> Estimate:
        return score_interval(self.means)

    def on(self, parts: Collection[TaskLevel]) -> "Sample":
        if self.task_levels.issubset(parts):
            return self
        return Sample({cell: each for cell, each in self.scores.items() if cell[0] in parts})

    def variance(self, cell: Cell) -> float:
        """Among the trials that it has there."""
        scores = self.scores[cell]
        return fsum((score - self.means[cell]) ** 2 for score in scores) / len(scores)


def score_interval(means: Mapping[Cell, float]) -> Estimate:
    """For the mean over all seeds. An instance is one observation, whatever its trials."""
    design = Design.of(means)
    variance, effect = design.spread(means)
    return bounded_interval(design.mean(means), variance, design.size / effect)


def bounded_interval(mean: float, variance: float, size: float) -> Estimate:
    """For a mean of `size` independent values in [0, 1], where `variance` is the mean's.

    Gaffke's bound: the Bayesian bootstrap, with one more value at the worst that could be. Its
    quantile comes from the beta distribution of the same mean and variance. On passes and fails
    alone this is the Clopper-Pearson interval.
    """
    spread = min(variance * size, mean * (1 - mean))
    low, high = _lower(mean, spread, size), 1 - _lower(1 - mean, spread, size)
    return Estimate(mean, min(low, mean), max(high, mean))


def _lower(mean: float, spread: float, size: float) -> float:
    if mean < 1e-9:
        return 0.0
    kept = size / (size + 1)
    centre = kept * mean
    variance = (kept * (spread + mean**2) - centre**2) / (size + 2)
    count = centre * (1 - centre) / variance - 1
    # The second is the bound itself where all values are equal, which the beta falls short of.
    quantile = float(scipy.special.betaincinv(centre * count, (1 - centre) * count, TAIL))
    return min(quantile, mean * float(TAIL ** (1 / size)))
