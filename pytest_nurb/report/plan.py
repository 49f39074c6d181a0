"""What a run would do, what it would take, and what it could show."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from tabulate import tabulate

from pytest_nurb.counts import counted
from pytest_nurb.durations import duration
from pytest_nurb.report.forecast import NOTHING, Forecast, Forecaster, Span, credit
from pytest_nurb.report.power import what_it_can_detect
from pytest_nurb.report.task_level import TaskLevel, named

Step = Literal["done", "grade", "run"]

_SCORE = "published score"


@dataclass(frozen=True)
class AgentPlan:
    label: str
    steps: Mapping[TaskLevel, Counter[Step]]
    forecaster: Forecaster

    @cached_property
    def forecasts(self) -> dict[TaskLevel, Forecast]:
        return {each: self.forecaster.of(*each) for each in self.steps}

    @property
    def to_run(self) -> dict[TaskLevel, int]:
        return {task: count["run"] for task, count in self.steps.items() if count["run"]}

    @property
    def sessions(self) -> int:
        return sum(self.to_run.values())

    @property
    def trials(self) -> int:
        return sum(count.total() for count in self.steps.values())

    @property
    def seconds(self) -> Span:
        return sum((self.forecasts[t].seconds * n for t, n in self.to_run.items()), NOTHING)

    @property
    def cost(self) -> Span:
        return sum((self.forecasts[t].cost * n for t, n in self.to_run.items()), NOTHING)

    @property
    def shows_published(self) -> bool:
        scores = (self.forecaster.published_score([each.task]) for each in self.steps)
        return any(scores) or self.forecaster.uses_published(_tasks(self.to_run))


def describe_agent(plan: AgentPlan) -> list[str]:
    lines = [
        {
            "task": str(task),
            "done": count["done"],
            "to grade": count["grade"],
            "to run": count["run"],
            "time each": plan.forecasts[task].seconds.clock,
            "cost each": plan.forecasts[task].cost.dollars,
            "going by": plan.forecasts[task].basis,
            _SCORE: _score(plan, [task]),
        }
        for task, count in plan.steps.items()
    ]
    return [_table(lines), "", *plan.forecaster.remarks(_tasks(plan.to_run)), *_low_guesses(plan)]


def describe_sweep(plans: Sequence[AgentPlan]) -> list[str]:
    lines = [
        {
            "agent": plan.label,
            "to run": plan.sessions,
            "time in sessions": plan.seconds.clock,
            "cost": plan.cost.dollars,
            _SCORE: _score(plan, list(plan.steps)),
        }
        for plan in plans
    ]
    return [_table(lines), ""]


def describe_total(
    plans: Sequence[AgentPlan],
    workers: int,
    timeout_s: float,
    budget: float | None,
    whole: bool = True,
) -> Iterator[str]:
    """The agents share the workers, and the `budget` that is left.

    What the sessions can detect is said only if they are the `whole` run, and no race's round.
    """
    if not (sessions := sum(plan.sessions for plan in plans)):
        yield "No session would run, so nothing would be spent."
        return
    at_once = min(workers, sessions)
    opening = f"{counted(sessions, 'session')} would run, {at_once} at a time."
    if not (paid := [plan for plan in plans if not plan.forecaster.harness.free]):
        yield f"{opening} They use no model, and cost nothing."
        return
    time = sum((plan.seconds for plan in plans), NOTHING) * (1 / at_once)
    most = duration(-(-sessions // at_once) * timeout_s)
    cost = sum((plan.cost for plan in plans), NOTHING)
    yield f"{opening} Expect about {time.duration} (at most {most}) and {cost.dollars}."
    if whole:
        yield from _reach(paid, cost, budget)
    if any(plan.shows_published for plan in plans):
        yield credit()


def _reach(plans: Sequence[AgentPlan], cost: Span, budget: float | None) -> Iterator[str]:
    """How many sessions the budget pays for, and the gap that they show, at the higher cost."""

    def each_gets(share: float) -> int:
        return min(plan.trials - plan.sessions + int(plan.sessions * share) for plan in plans)

    if budget is None or not cost.high:
        yield what_it_can_detect(each_gets(1))
        return
    share, left = budget / cost.high, f"The ${budget:,.2f} that --max-cost leaves"
    if share < 1:
        sessions = sum(plan.sessions for plan in plans)
        most = min(1, budget / cost.low) if cost.low else 1
        enough = Span(int(sessions * share), int(sessions * most))
        yield f"{left} pays for about {enough.whole} of them."
    yield what_it_can_detect(each_gets(min(share, 1)))
    if each_gets(share) >= each_gets(1) + len(plans[0].steps):
        yield f"{left} would pay for more --seeds. {what_it_can_detect(each_gets(share))}"


def _low_guesses(plan: AgentPlan) -> Iterator[str]:
    if low := [each for each in plan.to_run if plan.forecaster.guesses_low(*each)]:
        yield f"Expect more for {', '.join(named(low))}: it has run only lower levels."


def _tasks(parts: Iterable[TaskLevel]) -> list[str]:
    return list(dict.fromkeys(each.task for each in parts))


def _score(plan: AgentPlan, parts: Sequence[TaskLevel]) -> str:
    published = plan.forecaster.published_score(_tasks(parts))
    return published.score if published else ""


def _table(lines: Sequence[Mapping[str, object]]) -> str:
    """Without a column that is empty."""
    headers = [name for name in next(iter(lines), ()) if any(line[name] != "" for line in lines)]
    alignment = ["right" if n and name != "going by" else "left" for n, name in enumerate(headers)]
    cells = [[line[name] for name in headers] for line in lines]
    return tabulate(cells, headers, disable_numparse=True, colalign=alignment or None)
