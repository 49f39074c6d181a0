"""The time and cost to expect of a session: by the agent's own rows, or else by published runs."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass
from functools import cached_property
from statistics import fmean
from typing import Self

from pytest_nurb.counts import first_few
from pytest_nurb.durations import clock, duration
from pytest_nurb.harness.core.base import Harness
from pytest_nurb.harness.core.prices import OwnPrice
from pytest_nurb.report.published import (
    SOURCE,
    PublishedAgent,
    PublishedTask,
    published_agents,
    published_efforts,
)
from pytest_nurb.report.task_level import named_levels
from pytest_nurb.runs.rows import Row
from pytest_nurb.trial.network.hosts import Address


@dataclass(frozen=True)
class Span:
    """One figure, or the least and the most that there is reason to expect."""

    low: float
    high: float

    @classmethod
    def of(cls, figures: Iterable[float]) -> Self:
        ordered = sorted(figures)
        return cls(ordered[0], ordered[-1])

    def __add__(self, other: "Span") -> "Span":
        return Span(self.low + other.low, self.high + other.high)

    def __mul__(self, factor: float) -> "Span":
        return Span(self.low * factor, self.high * factor)

    def at_most(self, limit: float) -> "Span":
        return Span(min(self.low, limit), min(self.high, limit))

    @property
    def dollars(self) -> str:
        return _from_to(f"${self.low:,.2f}", f"${self.high:,.2f}")

    @property
    def clock(self) -> str:
        return _from_to(clock(self.low), clock(self.high))

    @property
    def duration(self) -> str:
        return _from_to(duration(self.low), duration(self.high))

    @property
    def whole(self) -> str:
        return _from_to(f"{self.low:.0f}", f"{self.high:.0f}")

    @property
    def score(self) -> str:
        return _from_to(f"{self.low:.2f}", f"{self.high:.2f}")


NOTHING = Span(0, 0)


@dataclass(frozen=True)
class Forecast:
    """For one session."""

    seconds: Span
    cost: Span
    basis: str
    """What it goes by, in a few words."""


@dataclass(frozen=True)
class Forecaster:
    harness: Harness
    earlier: Sequence[Row]
    """The agent's own rows."""
    timeout_s: float

    def of(self, task: str, level: int | None = None) -> Forecast:
        """With no `level`, for all of the task's rows alike."""
        own = [row for row in self.rows if row.task == task]
        if level and (levels := _nearest(level, {row.level for row in own if row.level})):
            each = [self._by([row for row in own if row.level == n], task) for n in levels]
            return each[0] if levels == [level] else _between(each, named_levels(levels))
        return self._by(own, task)

    def _by(self, own: Sequence[Row], task: str) -> Forecast:
        rows, others = own or self.rows, self._published(task)
        seconds = _mean(row.harness_s for row in rows) or Span.of(e.seconds for e in others)
        cost = _mean(map(_cost, rows)) or _mean(map(_cost, self.rows))
        if rows:
            basis = f"{len(rows)} of its rows" + " of other tasks" * (not own)
        elif self.harness.free:
            seconds, basis = NOTHING, "no model"
        else:
            basis = "published runs" + " of other tasks" * (not self._covers(task))
        cost = cost or (NOTHING if self._is_free else Span.of(e.cost_usd for e in others))
        return Forecast(seconds.at_most(self.timeout_s), cost, basis)

    def published_score(self, tasks: Sequence[str]) -> Span | None:
        """That of this very model, where it has one on all these tasks."""
        if not (self._same_model and tasks and all(map(self._covers, tasks))):
            return None
        means = (fmean(e.score for e in agent.tasks if e.task in tasks) for agent in self._alike)
        return Span.of(means)

    def uses_published(self, tasks: Sequence[str]) -> bool:
        priced = self._is_free or any(_cost(row) is not None for row in self.rows)
        return not self.harness.free and not (self.rows and priced) and bool(tasks)

    def remarks(self, tasks: Sequence[str]) -> Iterator[str]:
        """Which published runs it goes by, and where it can only give a range."""
        if not self.uses_published(tasks):
            return
        agents, what = self._alike, "The cost goes" if self.rows else "This goes"
        if not self._same_model:
            model = self.harness.model or "its default model"
            yield (
                f"No run of {model} is published, so the range is that of all {len(agents)} "
                "published agents, and yours may lie outside it."
            )
        else:
            efforts = _from_to(agents[0].effort, agents[-1].effort)
            trials = sum(agent.trials for agent in agents)
            yield (
                f"{what} by {trials} published trials of {agents[0].model}, "
                f"in {agents[0].harness} at {efforts} effort."
            )
        if unlisted := [task for task in tasks if not self._covers(task)]:
            yield (
                f"No published trial is of {', '.join(first_few(unlisted, 3))}. The range there is "
                "from the easiest published task to the hardest, and a harder one takes more."
            )
        if self._is_local:
            yield "A server on this machine is taken to cost nothing."

    def guesses_low(self, task: str, level: int) -> bool:
        """Whether all that it knows of that level is the lower ones."""
        run = [row.level for row in self.rows if row.task == task and row.level]
        return bool(run) and max(run) < level and not self.harness.free

    @cached_property
    def rows(self) -> list[Row]:
        """Without those that a shorter cap cut off, which say nothing of what a session takes."""
        return [r for r in self.earlier if not (r.censored and (r.timeout_s or 0) < self.timeout_s)]

    @cached_property
    def _same_model(self) -> list[PublishedAgent]:
        return [] if self.harness.free else published_efforts(self.harness.model_label)

    @cached_property
    def _alike(self) -> Sequence[PublishedAgent]:
        effort = self.harness.effort_label.lower()
        same = [agent for agent in self._same_model if agent.effort == effort]
        return same or self._same_model or published_agents()

    def _covers(self, task: str) -> bool:
        return all(agent.on(task) for agent in self._alike)

    def _published(self, task: str) -> list[PublishedTask]:
        every = [each for agent in self._alike for each in agent.tasks]
        return [each for each in every if each.task == task] or every

    @property
    def _is_local(self) -> bool:
        url = self.harness.base_url
        return bool(url and not self.harness.price and Address.parse(url).is_loopback)

    @property
    def _is_free(self) -> bool:
        price = self.harness.price
        gratis = price and OwnPrice.parse(price) == OwnPrice(0, 0, 0, 0)
        return bool(self.harness.free or gratis or self._is_local)


def credit() -> str:
    return (
        f"Published figures are from {SOURCE.credit}, at API list prices. Those agents saw other "
        "words and another grader, so expect other scores here."
    )


def _nearest(level: int, run: Collection[int]) -> list[int]:
    """That level if it was run, or else the next on each side that were."""
    below, above = [n for n in run if n <= level], [n for n in run if n >= level]
    return sorted({*sorted(below)[-1:], *sorted(above)[:1]})


def _between(forecasts: Sequence[Forecast], levels: str) -> Forecast:
    seconds = Span.of(end for each in forecasts for end in astuple(each.seconds))
    cost = Span.of(end for each in forecasts for end in astuple(each.cost))
    return Forecast(seconds, cost, f"its rows of {levels}")


def _cost(row: Row) -> float | None:
    return row.usage.get("total_cost_usd")


def _mean(figures: Iterable[float | None]) -> Span | None:
    known = [figure for figure in figures if figure is not None]
    return Span.of([fmean(known)]) if known else None


def _from_to(low: str, high: str) -> str:
    return low if low == high else f"{low} to {high}"
