"""Score against time or cost. Places are percentages, so a chart fits any width."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pytest_nurb.durations import clock
from pytest_nurb.report.standing import Standing

_SECONDS = (1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 14400, 36000)
_DOLLARS = tuple(digit * 10.0**power for power in range(-3, 4) for digit in (1, 2, 5))
_MOST_TICKS = 6
_MOST_NAMED = 12


@dataclass(frozen=True)
class Dot:
    row: Standing
    x: float
    y: float
    low: float
    high: float
    on_frontier: bool


@dataclass(frozen=True)
class Chart:
    dots: list[Dot]
    """Those on the frontier come first, from left to right."""
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    left_out: list[Standing]
    """Ranked rows whose figure is not known."""

    @property
    def busy(self) -> bool:
        """Then only the frontier shows its names and intervals unasked."""
        return len(self.dots) > _MOST_NAMED


def time_chart(rows: Sequence[Standing]) -> Chart:
    return _chart(rows, lambda row: row.median_s, _SECONDS, clock)


def cost_chart(rows: Sequence[Standing]) -> Chart:
    return _chart(rows, lambda row: row.cost, _DOLLARS, _money)


def frontier(points: Sequence[tuple[float, float]]) -> list[bool]:
    """For each price and score, whether no other point is as good on both and better on one."""
    return [not any(o != p and o[0] <= p[0] and o[1] >= p[1] for o in points) for p in points]


def _chart(
    rows: Sequence[Standing],
    price: Callable[[Standing], float | None],
    round_values: Sequence[float],
    name: Callable[[float], str],
) -> Chart:
    ranked = [(row, price(row), row.score) for row in rows if row.rank]
    known = [(row, paid, score) for row, paid, score in ranked if paid and score]
    left_out = [row for row, paid, _ in ranked if not paid]
    if not known:
        return Chart([], [], [], left_out)
    prices = [paid for _, paid, _ in known]
    least, most = min(prices) / 1.7, max(prices) * 1.7
    # In twentieths. One seed's intervals are so wide that fitting them would flatten the dots.
    lowest = min(score.mean for _, _, score in known) * 20
    step = 1 if lowest >= 15 else 2 if lowest >= 9 else 4
    levels = range(max(0, min(16, math.floor(lowest / step - 0.5) * step)), 21, step)
    floor = levels[0] / 20

    def across(value: float) -> float:
        return round(100 * math.log(value / least) / math.log(most / least), 2)

    def down(score: float) -> float:
        return round(100 * min(1, (1 - score) / (1 - floor)), 2)

    best = frontier([(paid, round(score.mean, 3)) for _, paid, score in known])
    dots = [
        Dot(row, across(paid), down(score.mean), down(score.low), down(score.high), on_frontier)
        for (row, paid, score), on_frontier in zip(known, best, strict=True)
    ]
    ticks = [value for value in round_values if least <= value <= most] or [prices[0]]
    return Chart(
        sorted(dots, key=lambda dot: (not dot.on_frontier, dot.x)),
        [(across(v), name(v)) for v in ticks[:: math.ceil(len(ticks) / _MOST_TICKS)]],
        [(down(level / 20), f"{level / 20:.2f}") for level in levels],
        left_out,
    )


def _money(dollars: float) -> str:
    return f"${dollars:.2f}" if 0.01 <= dollars < 1 else f"${dollars:g}"
