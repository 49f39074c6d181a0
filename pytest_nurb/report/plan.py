"""What a run would do, and the time and cost to expect from earlier rows."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from tabulate import tabulate

from pytest_nurb.counts import counted
from pytest_nurb.durations import clock, duration
from pytest_nurb.runs.rows import Row

Step = Literal["done", "grade", "run"]

_HEADERS = ("task", "done", "to grade", "to run", "time each", "cost each", "earlier rows")


@dataclass(frozen=True)
class Forecast:
    """What to expect of each of some sessions, from earlier rows."""

    rows: Sequence[Row]
    sessions: int = 1

    @property
    def seconds(self) -> float | None:
        times = [row.harness_s for row in self.rows if row.harness_s is not None]
        return fmean(times) if times else None

    @property
    def cost(self) -> float | None:
        costs = [row.usage["total_cost_usd"] for row in self.rows if "total_cost_usd" in row.usage]
        return fmean(costs) if costs else None


def describe_plan(
    steps: Mapping[str, Counter[Step]], earlier: Sequence[Row], workers: int, timeout_s: float
) -> str:
    lines, forecasts = [], []
    for task, count in steps.items():
        own = [row for row in earlier if row.task == task]
        forecasts.append(each := Forecast(own or earlier, count["run"]))
        time = "unknown" if each.seconds is None else clock(each.seconds)
        cost = "unknown" if each.cost is None else f"${each.cost:.2f}"
        basis = f"{len(each.rows)}{' of other tasks' * bool(earlier and not own)}"
        lines.append([task, count["done"], count["grade"], count["run"], time, cost, basis])
    alignment = ("left", *["right"] * (len(_HEADERS) - 1))
    table = tabulate(lines, _HEADERS, disable_numparse=True, colalign=alignment if lines else None)
    return f"{table}\n\n{_total([each for each in forecasts if each.sessions], workers, timeout_s)}"


def _total(forecasts: Sequence[Forecast], workers: int, timeout_s: float) -> str:
    if not (sessions := sum(each.sessions for each in forecasts)):
        return "No session would run, so nothing would be spent."
    at_once = min(workers, sessions)
    most = duration(-(-sessions // at_once) * timeout_s)
    opening = f"{counted(sessions, 'session')} would run, {at_once} at a time."
    if not forecasts[0].rows:
        return f"{opening} With no earlier rows, the cost is unknown, and the time at most {most}."
    seconds = sum(each.sessions * (each.seconds or 0) for each in forecasts) / at_once
    cost = sum(each.sessions * (each.cost or 0) for each in forecasts)
    unpriced = sum(each.sessions for each in forecasts if each.cost is None)
    price = f"${cost:.2f}" + (f", and an unknown cost for {unpriced}" if unpriced else "")
    price = "an unknown cost" if unpriced == sessions else price
    return f"{opening} Expect about {duration(seconds)} (at most {most}) and {price}."
