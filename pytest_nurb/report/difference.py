"""The paired difference between two rows' scores, and whether it is real."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil, fsum, sqrt
from statistics import fmean
from typing import Literal

from scipy.special import stdtrit

from pytest_nurb.report.intervals import LEVEL, Cell, Design, Estimate, bounded_interval

Scores = Mapping[Cell, Sequence[float]]
Verdict = Literal["better", "worse", "same", "unsettled"]
MOST_SEEDS = 100_000


@dataclass(frozen=True)
class Difference:
    """B minus A, on the instances that both have."""

    a: float
    b: float
    tasks: int
    instances: int
    pairs: float
    """The effective number of pairs of trials."""
    trial_variance: float
    """Of the mean, were these instances run again."""
    seed_variance: float
    """Of the mean, were others drawn."""
    seed_effect: float

    @classmethod
    def of(cls, a: Scores, b: Scores) -> "Difference":
        design = Design.of([cell for cell in a if cell in b])
        means_a, means_b = ({cell: fmean(side[cell]) for cell in design.weights} for side in (a, b))
        gaps = {cell: means_b[cell] - means_a[cell] for cell in design.weights}
        mean, spread = design.mean(gaps), design.spread(gaps)

        def trial_variance(cell: Cell) -> float:
            if min(len(a[cell]), len(b[cell])) > 1:
                return _variance_of_mean(a[cell]) + _variance_of_mean(b[cell])
            return (gaps[cell] - mean) ** 2

        squares = {cell: weight**2 for cell, weight in design.weights.items()}
        return cls(
            a=design.mean(means_a),
            b=design.mean(means_b),
            tasks=len(design.seeds),
            instances=len(gaps),
            pairs=1 / fsum(w / min(len(a[cell]), len(b[cell])) for cell, w in squares.items()),
            trial_variance=fsum(w * trial_variance(cell) for cell, w in squares.items()),
            seed_variance=spread.variance,
            seed_effect=spread.effect,
        )

    @property
    def estimate(self) -> Estimate:
        """The wider of a bounded interval over trials and a paired t interval over seeds."""
        mean = round(self.b - self.a, 12)
        halved = bounded_interval((mean + 1) / 2, self.trial_variance / 4, self.pairs)
        low, high = 2 * halved.low - 1, 2 * halved.high - 1
        if self.instances > self.tasks:
            # The more a seed moves all tasks together, the more they count as one.
            freedom = (self.instances - self.tasks) / min(self.seed_effect**2, self.tasks)
            reach = float(stdtrit(freedom, (1 + LEVEL) / 2)) * sqrt(self.seed_variance)
            # Skewed scores make a t interval too narrow. One more, at the worst, mends that.
            low = min(low, mean - reach - (1 + mean) / (self.instances + 1))
            high = max(high, mean + reach + (1 - mean) / (self.instances + 1))
        return Estimate(mean, max(low, -1.0), min(high, 1.0))

    def verdict(self, margin: float) -> Verdict:
        _, low, high = self.estimate
        if low > 0 or high < 0:
            return "better" if low > 0 else "worse"
        return "same" if -margin <= low and high <= margin else "unsettled"

    def seeds_to_settle(self, margin: float) -> int | None:
        """More for every task, if the difference and its spread stay. `None` if out of reach."""

        def settles(seeds: int) -> bool:
            return self._with_more(seeds).verdict(margin) != "unsettled"

        # A second seed can unsettle what the first had settled, which would mislead the search.
        if settles(0):
            return 0
        seeds = bisect_left(range(MOST_SEEDS), True, key=settles)
        return seeds if seeds < MOST_SEEDS else None

    @property
    def trials_per_instance(self) -> int:
        return max(1, ceil(round(self.pairs / self.instances, 6)))

    def _with_more(self, seeds: int) -> "Difference":
        instances = self.instances + seeds * self.tasks
        growth = instances / self.instances
        # With one seed, only the trials tell how far seeds will differ at the least.
        alone = seeds and self.instances == self.tasks
        return replace(
            self,
            instances=instances,
            pairs=self.pairs * growth,
            trial_variance=self.trial_variance / growth,
            seed_variance=(self.trial_variance if alone else self.seed_variance) / growth,
        )


def _variance_of_mean(scores: Sequence[float]) -> float:
    centre = fmean(scores)
    return fsum((score - centre) ** 2 for score in scores) / (len(scores) - 1) / len(scores)
