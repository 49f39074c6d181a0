"""Evidence that a mean is above a level, which may be looked at after every round.

A claim starts with a wealth of 1, and bets on each instance at odds that are fair if the mean is
just at the level. If it is no higher, the chance that the wealth ever reaches W is at most 1/W
(Ville's inequality). That needs only values from 0 up, instances that are drawn independently,
and bets that are placed before their round.

The mean is that of the tasks' means. A round has every task, and each task gets the same total
stake, however many instances share it. So a task may be run more often without weighing more.

Each level of a task is a task here, with its part of that task's weight. The weights' mean is 1.
The `level` of a claim is another thing: the value that the mean is said to be above.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]

_STEP = 0.05
VALUES = np.arange(41) * _STEP
"""Forecasts are histograms on these. They only size the bets, so a poor one makes no error."""
_BOLDNESS = np.array([0, 0.03, 0.06, 0.1, 0.16, 0.25, 0.36, 0.5, 0.65, 0.8, 0.9, 0.97])
_TASK_FITS = np.array([0, 0.5, 1])
_PRIOR_INSTANCES = 1.0
_BORROWED_INSTANCES = 2.0


def histogram(values: Floats) -> Floats:
    """Each value is shared between its two neighbours, which keeps the mean."""
    return np.maximum(0, 1 - np.abs(values[..., None] - VALUES) / _STEP)


@dataclass(frozen=True)
class History:
    """The values that have been seen, as a histogram for each task. Leading axes are claims."""

    seen: Floats
    prior: Floats

    @classmethod
    def empty(cls, claims: tuple[int, ...], tasks: int, prior: Floats) -> Self:
        return cls(np.zeros((*claims, tasks, len(VALUES))), prior)

    def add(self, values: Floats, counts: Counts) -> None:
        """`values` has a round's instances, task after task, and NaN for what was not seen."""
        starts = np.cumsum(counts) - counts
        self.seen[...] += np.add.reduceat(np.nan_to_num(histogram(values)), starts, axis=-2)

    def forecast(self) -> Floats:
        """A task's own values, drawn towards the other tasks' and the prior while they are few."""
        instances = self.seen.sum(-1, keepdims=True)
        pooled = (self.seen / np.maximum(instances, 1)).mean(-2, keepdims=True)
        own = (self.seen + _BORROWED_INSTANCES * pooled) / (instances + _BORROWED_INSTANCES)
        doubt = _PRIOR_INSTANCES / (_PRIOR_INSTANCES + instances.sum(-2, keepdims=True))
        forecast: Floats = (1 - doubt) * own + doubt * self.prior
        return forecast


@dataclass(frozen=True)
class Bets:
    """An instance of task t turns a wealth of 1 into `1 + stakes[t] * (value - centres[t])`.

    The centres' weighted mean is the level, and `stakes * counts` goes by the weights. So a round
    is expected to multiply the wealth by at most exp(a constant * (the mean - the level)).
    """

    counts: Counts
    stakes: Floats
    centres: Floats
    growth: Floats
    """The gain in the wealth's logarithm to expect of one instance."""

    @classmethod
    def best(cls, forecast: Floats, counts: Counts, weights: Floats, level: float) -> Self:
        """Those under which the forecast makes the wealth grow fastest."""
        for_its_weight = counts / weights
        share, means = for_its_weight / counts.mean(), forecast @ VALUES
        lead = (means * weights).mean(-1, keepdims=True) - level
        # Centres that follow the tasks' means take those differences out of the noise.
        fitted = (means - lead * share - level * share)[..., None, None, :]
        centres = level * share + _TASK_FITS[:, None, None] * fitted
        # No bet may lose more than all.
        stakes = _BOLDNESS[:, None] / for_its_weight
        stakes = stakes / (centres / for_its_weight).max(-1, keepdims=True)
        used = forecast.reshape(-1, len(VALUES)).any(0)
        gains = np.log1p(stakes[..., None] * (VALUES[used] - centres[..., None]))
        growth = np.einsum("...fbtv,...tv,t->...fb", gains, forecast[..., used], counts)
        growth = growth.reshape(*lead.shape[:-1], -1) / counts.sum()
        choice = growth.argmax(-1)[..., None, None]

        def chosen(options: Floats) -> Floats:
            flat = np.broadcast_to(options, stakes.shape).reshape(*growth.shape, len(counts))
            return np.take_along_axis(flat, choice, -2)[..., 0, :]

        return cls(counts, chosen(stakes), chosen(centres), growth.max(-1))

    @classmethod
    def growth_at_best(cls, forecast: Floats, weights: Floats, level: float) -> Floats:
        """If each task is run as much as it weighs."""
        counts = np.rint(weights / weights.min()).astype(np.int64)
        return cls.best(forecast, counts, weights, level).growth

    def gain(self, values: Floats, raised: float = 1) -> Floats:
        """In the wealth's logarithm. With `raised`, for a level that many times as high."""
        stakes, centres = (np.repeat(x, self.counts, -1) for x in (self.stakes, self.centres))
        gain: Floats = np.log1p(stakes * (values / raised - centres)).sum(-1)
        return gain


def allocate(
    forecast: Floats, lacking: Floats, weights: Floats, level: float, instances: int
) -> Counts:
    """About that many instances among the tasks, for the claim that will take longest.

    A task gets more where the values are high, as when one agent wins it, or where they vary.
    Each gets at least one: a task that has always been a tie can still hide a failure.
    """
    tasks = forecast.shape[-2]
    means = forecast @ VALUES
    spreads = np.sqrt(np.maximum(forecast @ VALUES**2 - means**2, 0))
    lead = np.maximum((means * weights).mean(-1, keepdims=True) - level, 0.01)
    noise = spreads * (spreads * weights).mean(-1, keepdims=True) / lead
    options = {tuple(np.maximum(1, np.rint(instances / tasks * weights))): None}
    for need in (means, means + noise, means + 4 * noise):
        shares = (need + 1e-9).mean(0) * weights
        for size in (instances, instances + tasks / 3):
            options[tuple(np.maximum(1, np.rint(size * shares / shares.sum())))] = None
    choices = [np.array(option, dtype=np.int64) for option in options]
    speeds = [(Bets.best(forecast, c, weights, level).growth / lacking).min() for c in choices]
    return choices[int(np.argmax(speeds))]
