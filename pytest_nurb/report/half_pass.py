"""The level at which an agent passes half the time, and its 95% interval.

The pass rate is taken never to rise with the level, and to run straight from one level to the next.
It may have any other shape. The estimate is where the likeliest such curve crosses a half. The
interval holds each level at which some curve crosses that is at least a twentieth as likely.
benchmarks/half_pass.py measures how often it holds the truth.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, fsum, log
from typing import Literal

import numpy as np
import scipy
from numpy.typing import NDArray

Floats = NDArray[np.float64]

MEANING = (
    "The level at which the pass rate falls to a half, with its 95% interval. It takes a higher "
    "level to be no easier, and never looks past the levels that were run."
)
_UNLIKELY = log(20)
# Between two levels: where a curve crosses, and how steeply, as a share of the most that it could.
_PLACES, _SLOPES = np.linspace(0, 1, 41)[:, None], np.linspace(0, 1, 81)


@dataclass(frozen=True)
class HalfPass:
    level: float
    """The first or the last that was run, unless it lies `between` them."""
    lies: Literal["below", "between", "above"]
    low: float | None
    """`None` if it may be below the first level, as is `high` if it may be above the last."""
    high: float | None
    uneven: bool
    """Whether the rate clearly rises across a half somewhere. The interval then holds that too."""

    @classmethod
    def of(cls, passes: Mapping[int, Sequence[float]]) -> "HalfPass":
        """From each level's instances, each with the share of its trials that passed."""
        curve = _Curve(passes)
        level, lies = curve.crossing()
        low, high = curve.bounds()
        levels, against = curve.levels, curve.clearly_off_a_half()
        hard = [n for n, side in enumerate(against) if side < 0 and _up_to(levels[n], level, lies)]
        easy = [n for n, side in enumerate(against) if side > 0 and _from(levels[n], level, lies)]
        if hard and low is not None:
            low = min(low, levels[hard[0] - 1]) if hard[0] else None
        if easy and high is not None:
            high = max(high, levels[easy[-1] + 1]) if levels[easy[-1] + 1 :] else None
        return cls(level, lies, low, high, bool(hard or easy))

    @property
    def estimate(self) -> str:
        return f"{self.level:.1f}" if self.lies == "between" else f"{self.lies} {self.level:g}"

    @property
    def interval(self) -> str:
        low = None if self.low is None else f"{floor(self.low * 10 + 1e-9) / 10:.1f}"
        high = None if self.high is None else f"{ceil(self.high * 10 - 1e-9) / 10:.1f}"
        if low and high:
            said = f"{low} to {high}"
        else:
            said = f"{low} or more" if low else f"{high} or less" if high else "could be any level"
        return said + "; a higher level was easier" * self.uneven

    def __str__(self) -> str:
        return f"{self.estimate} ({self.interval})"


def _up_to(level: int, crossing: float, lies: str) -> bool:
    return lies != "below" and level <= crossing


def _from(level: int, crossing: float, lies: str) -> bool:
    return lies != "above" and level >= crossing


class _Curve:
    """An instance is one observation, whatever its trials."""

    def __init__(self, passes: Mapping[int, Sequence[float]]) -> None:
        self.levels = sorted(passes)
        self._tried = np.array([len(passes[level]) for level in self.levels], dtype=float)
        self._passed = np.array([fsum(passes[level]) for level in self.levels])
        self._likeliest = self._falling(slice(None))

    def crossing(self) -> tuple[float, Literal["below", "between", "above"]]:
        rates, levels = self._likeliest.round(9), self.levels
        if rates[0] < 0.5:
            return levels[0], "below"
        if rates[-1] > 0.5:
            return levels[-1], "above"
        if at_a_half := [level for level, rate in zip(levels, rates, strict=True) if rate == 0.5]:
            return (at_a_half[0] + at_a_half[-1]) / 2, "between"
        last = int(np.count_nonzero(rates > 0.5)) - 1
        onward = (rates[last] - 0.5) / (rates[last] - rates[last + 1])
        return float(levels[last] + onward * (levels[last + 1] - levels[last])), "between"

    def bounds(self) -> tuple[float | None, float | None]:
        least, levels = self._fit(self._likeliest) - _UNLIKELY, self.levels
        likely = []
        for before in range(len(levels) - 1):
            places = levels[before] + _PLACES[:, 0] * (levels[before + 1] - levels[before])
            # With one more place on each side, since the true end lies between two of them.
            near = np.convolve(self._fits_across(before) >= least, np.ones(3), "same")
            likely += places[near > 0].tolist()
        below = self._fit(np.minimum(self._likeliest, 0.5)) >= least
        above = self._fit(np.maximum(self._likeliest, 0.5)) >= least
        likely += [levels[0]] * bool(below) + [levels[-1]] * bool(above) + [self.crossing()[0]]
        return None if below else min(likely), None if above else max(likely)

    def clearly_off_a_half(self) -> list[int]:
        """For each level on its own: 1 if its rate is clearly over a half, and -1 if under."""
        rates = self._passed / self._tried
        clear = self._each_fit(rates) - self._each_fit(np.full_like(rates, 0.5)) > _UNLIKELY
        return [int(side) for side in np.sign(rates - 0.5) * clear]

    def _fits_across(self, before: int) -> Floats:
        """For each of `_PLACES` after that level, the best fit of a curve that crosses there."""
        drop = _SLOPES * 0.5 / np.maximum(_PLACES, 1 - _PLACES)
        upper, lower = (0.5 + _PLACES * drop)[..., None], (0.5 - (1 - _PLACES) * drop)[..., None]
        earlier = np.maximum(self._falling(slice(before)), upper)
        later = np.minimum(self._falling(slice(before + 2, None)), lower)
        return np.asarray(self._fit(np.concatenate([earlier, upper, lower, later], -1)).max(-1))

    def _falling(self, levels: slice) -> Floats:
        """The likeliest rates for these levels alone."""
        if not len(tried := self._tried[levels]):
            return tried
        rates = self._passed[levels] / tried
        return np.asarray(
            scipy.optimize.isotonic_regression(rates, weights=tried, increasing=False).x
        )

    def _fit(self, rates: Floats) -> Floats:
        """The logarithm of their likelihood."""
        return np.asarray(self._each_fit(rates).sum(-1))

    def _each_fit(self, rates: Floats) -> Floats:
        rates = np.clip(rates, 1e-12, 1 - 1e-12)
        failed = self._tried - self._passed
        return np.asarray(self._passed * np.log(rates) + failed * np.log1p(-rates))
