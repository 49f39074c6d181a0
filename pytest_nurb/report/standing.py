"""One row of a report: the figures of the trials that pool."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from math import comb, inf
from statistics import fmean
from typing import Literal

from pytest_nurb.report.intervals import Cell, Design, Estimate, Sample
from pytest_nurb.report.task_level import TaskLevel, mean_of_tasks, named, shares
from pytest_nurb.report.tiers import TIERS, Tier
from pytest_nurb.report.trials import Agent, Attempt, Error, Trial
from pytest_nurb.task.dice import PUBLIC_SEED

Mark = Literal[
    "not a model",
    "lacks tasks",
    "lacks levels",
    "incomplete",
    "seed 13 only",
    "mixed models",
    "other version",
    "shorter cap",
    "flagged",
    "regraded",
    "other words",
    "no sandbox",
    "light sandbox",
]
MARKS: dict[Mark, str] = {
    "not a model": "The tasks' own solutions, or a command that its user labelled.",
    "lacks tasks": "It has no score on some of the tasks, so it has no rank.",
    "lacks levels": "It has no score on some of the levels, so it has no rank.",
    "incomplete": "Some trials ended in errors and have no score yet, so its rates may move.",
    "seed 13 only": "Seed 13's solutions are public, and a model may have seen them.",
    "mixed models": "The CLI fell back to another model, or the name stood for several.",
    "other version": "Its nurb or its grader is not that of the table's unmarked rows.",
    "shorter cap": "Some sessions were cut short by a shorter --timeout than other rows had.",
    "flagged": "Some trials looked for the answer and found something. Each counts as 0.",
    "regraded": "Its stored parts were graded again, so its scores are not those first given.",
    "other words": "It was imported or regraded, and its agent saw other words than today's task.",
    "no sandbox": "Its agent ran unconfined, so it could read the tasks and reach the network.",
    "light sandbox": "Its agent could not read the tasks, but kept its files and the network.",
}


@dataclass(eq=False)
class Standing:
    """A figure that cannot be known is `None`."""

    agent: Agent
    k: int
    revisions: dict[str, str] = field(default_factory=dict)
    """By task."""
    trials: list[Trial] = field(default_factory=list)
    errors: list[Error] = field(default_factory=list)
    missing_tasks: list[str] = field(default_factory=list)
    missing_levels: list[TaskLevel] = field(default_factory=list)
    rank: int | None = None
    other_version: bool = False
    shorter_cap: bool = False
    detail: str = ""
    """What tells it from other rows of the same model and CLI."""
    has_namesake: bool = False

    def on(self, tasks: Sequence[str]) -> "Standing":
        trials = [trial for trial in self.trials if trial.task in tasks]
        return replace(self, trials=trials, errors=[e for e in self.errors if e.task in tasks])

    def at(self, levels: Mapping[str, Collection[int]]) -> "Standing":
        """Without the other levels of these tasks."""

        def is_kept(each: Attempt) -> bool:
            return each.task not in levels or (each.level or 0) in levels[each.task]

        trials, errors = [*filter(is_kept, self.trials)], [*filter(is_kept, self.errors)]
        return replace(self, trials=trials, errors=errors)

    @property
    def lacking(self) -> list[str]:
        """What it would need for a rank."""
        return [*self.missing_tasks, *named(self.missing_levels)]

    @property
    def cli(self) -> str:
        return f"{self.agent.harness} {self.agent.harness_version}".strip()

    @property
    def label(self) -> str:
        return " · ".join(filter(None, (self.agent.name, self.cli, self.detail)))

    @property
    def short_name(self) -> str:
        """Enough to tell it from the other rows of its table."""
        return self.label if self.has_namesake else self.agent.name

    @cached_property
    def flagged(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.flagged]

    @cached_property
    def graders(self) -> dict[str, str]:
        """The `benchmark_revision` of each task."""
        return {trial.task: trial.revision for trial in self.trials}

    @cached_property
    def release(self) -> str:
        """The `benchmark_version` of its latest trial."""
        dated = ((trial.started_at, trial.release) for trial in self.trials)
        return max(dated, default=("", self.agent.benchmark_version))[1]

    @cached_property
    def cells(self) -> dict[Cell, list[Trial]]:
        cells = defaultdict(list)
        for trial in self.trials:
            cells[TaskLevel.of(trial), trial.seed].append(trial)
        return dict(cells)

    @cached_property
    def seeds(self) -> list[int]:
        return sorted({seed for _, seed in self.cells})

    @cached_property
    def tasks(self) -> list[str]:
        return sorted({each.task for each in self.task_levels})

    @property
    def task_levels(self) -> frozenset[TaskLevel]:
        return self.sample.task_levels

    @cached_property
    def sample(self) -> Sample:
        return Sample({cell: [t.score for t in trials] for cell, trials in self.cells.items()})

    @property
    def score(self) -> Estimate | None:
        return self.sample.estimate if self.trials else None

    @cached_property
    def material(self) -> float | None:
        return self._mean_of_known(lambda trial: trial.material)

    @cached_property
    def timeout_s(self) -> float | None:
        """The longest cap of its trials."""
        return max((trial.timeout_s or 0 for trial in self.trials), default=0) or None

    def is_capped_before(self, seconds: float | None) -> bool:
        return bool(self.censored and self.timeout_s and seconds and self.timeout_s < seconds)

    @cached_property
    def reward(self) -> float | None:
        return self._mean_of_all(lambda trial: trial.reward)

    @cached_property
    def stages(self) -> list[float | None]:
        """Printability, dimensions and flex."""
        return [self._stage(index) for index in range(3)]

    @cached_property
    def avg(self) -> float | None:
        return self._mean(lambda trial: trial.passed)

    @cached_property
    def p_at_k(self) -> float | None:
        none_passes = self._chance_that_all(passed=False)
        return None if none_passes is None else 1 - none_passes

    @cached_property
    def hit_k(self) -> float | None:
        return self._chance_that_all(passed=True)

    @cached_property
    def censored(self) -> int:
        return sum(trial.censored for trial in self.trials)

    @cached_property
    def median_s(self) -> float | None:
        """`None` too where it depends on how long a capped trial would have taken."""
        least, most = self._median_bounds
        return least if least == most else None

    @property
    def median_censored(self) -> bool:
        least, most = self._median_bounds
        return least != most

    @cached_property
    def tokens(self) -> float | None:
        return self._mean_of_known(lambda trial: trial.tokens)

    @cached_property
    def cost(self) -> float | None:
        return self._mean_of_known(lambda trial: trial.cost)

    def cost_on(self, parts: Sequence[TaskLevel]) -> float | None:
        """Of one trial of these. `None` unless each has a cost."""
        known = known_means(self.trials, lambda trial: trial.cost)
        return fmean(known[part] for part in parts) if known.keys() >= {*parts} else None

    @property
    def cost_estimated(self) -> bool:
        return any(trial.cost_estimated and trial.cost is not None for trial in self.trials)

    @cached_property
    def priced(self) -> int:
        """The trials whose cost is known."""
        return sum(trial.cost is not None for trial in self.trials)

    @property
    def whole_cost(self) -> float | None:
        """Unset unless every trial states one. Those that do not are often the longest."""
        return self.cost if self.priced == len(self.trials) else None

    @cached_property
    def unresolved(self) -> int:
        """The trials that have only errors so far."""
        return len({(error.run, error.key) for error in self.errors if not error.resolved})

    @cached_property
    def tier(self) -> Tier:
        sources: Sequence[Attempt] = self.trials or self.errors
        return min({each.tier for each in sources}, key=TIERS.index, default="local")

    @cached_property
    def marks(self) -> list[Mark]:
        models = {trial.resolved_model for trial in self.trials} - {None}
        # The reference runs no agent.
        isolations = () if self.agent.is_reference else {trial.isolation for trial in self.trials}
        holds: dict[Mark, bool] = {
            "not a model": not self.agent.is_model,
            "lacks tasks": bool(self.missing_tasks),
            "lacks levels": bool(self.missing_levels),
            "incomplete": self.unresolved > 0,
            "seed 13 only": self.seeds == [PUBLIC_SEED],
            "mixed models": len(models) > 1 or any(trial.fell_back for trial in self.trials),
            "other version": self.other_version,
            "shorter cap": self.shorter_cap or bool(self.agent.short_cap_s),
            "flagged": bool(self.flagged),
            "regraded": any(trial.regraded for trial in self.trials),
            "other words": any(trial.wording for trial in self.trials),
            "no sandbox": "none" in isolations,
            "light sandbox": "light" in isolations,
        }
        return [mark for mark in MARKS if holds[mark]]

    @cached_property
    def _design(self) -> Design:
        return Design.of(self.cells)

    def _means(self, value: Callable[[Trial], float]) -> dict[Cell, float]:
        return {cell: sum(map(value, trials)) / len(trials) for cell, trials in self.cells.items()}

    def _mean(self, value: Callable[[Trial], float]) -> float | None:
        return self._design.mean(self._means(value)) if self.trials else None

    def _stage(self, index: int) -> float | None:
        return self._mean_of_all(lambda trial: trial.stages[index])

    def _mean_of_all(self, value: Callable[[Trial], float | None]) -> float | None:
        if any(value(trial) is None for trial in self.trials):
            return None
        return self._mean(lambda trial: value(trial) or 0)

    def _mean_of_known(self, value: Callable[[Trial], float | None]) -> float | None:
        """For one trial."""
        means = known_means(self.trials, value)
        return mean_of_tasks(means) if means else None

    def _chance_that_all(self, passed: bool) -> float | None:
        """Of k trials of one instance, drawn from those that it has."""
        if self.unresolved or min(map(len, self.cells.values()), default=0) < self.k:
            return None
        chances = {
            cell: comb(sum(t.passed == passed for t in trials), self.k) / comb(len(trials), self.k)
            for cell, trials in self.cells.items()
        }
        return self._design.mean(chances)

    @cached_property
    def _median_bounds(self) -> tuple[float | None, float | None]:
        timed = [each for each in self.trials if each.censored or each.seconds is not None]
        if not timed:
            return None, None
        counts = Counter(map(TaskLevel.of, timed))
        share = shares(counts)
        weights = [share[part] / counts[part] for part in map(TaskLevel.of, timed)]
        least = _median([trial.seconds or 0 for trial in timed], weights)
        if not self.censored:
            return least, least
        return least, _median([inf if t.censored else t.seconds or 0 for t in timed], weights)


def known_means(
    trials: Iterable[Trial], value: Callable[[Trial], float | None]
) -> dict[TaskLevel, float]:
    known = defaultdict(list)
    for trial in trials:
        if (found := value(trial)) is not None:
            known[TaskLevel.of(trial)].append(found)
    return {part: fmean(values) for part, values in known.items()}


def _median(values: Sequence[float], weights: Sequence[float]) -> float:
    """With equal weights, the usual one."""
    ordered = sorted(zip(values, weights, strict=True))
    below = list(accumulate(weight for _, weight in ordered))
    lower, upper = (ordered[bisect_left(below, below[-1] / 2 + by)][0] for by in (-1e-9, 1e-9))
    return (lower + upper) / 2
