"""One row's results at each level of its task, or of a suite's tasks."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean, harmonic_mean

from pytest_nurb.report.half_pass import HalfPass
from pytest_nurb.report.standing import Standing
from pytest_nurb.report.task_level import TaskLevel


@dataclass(frozen=True, eq=False)
class ByLevel:
    whole: Standing
    """With every level that it ran, and not only those that it is ranked on."""
    tasks: Sequence[str]

    @cached_property
    def rows(self) -> dict[int, Standing]:
        """For the levels at which it has all the tasks, or dropping a hard one would pay."""
        scored = self.whole.trials
        ran = {*map(TaskLevel.of, scored if self.tasks[1:] else (*scored, *self.whole.errors))}
        counts = Counter(each.level for each in ran)
        return {
            level: replace(self.whole.at({task: [level] for task in self.tasks}), rank=None)
            for level in sorted(counts)
            if counts[level] == len(self.tasks)
        }

    @cached_property
    def half_pass(self) -> HalfPass | None:
        passes = {level: _passes(row) for level, row in self.rows.items() if level and row.trials}
        return HalfPass.of(passes) if passes else None


def _passes(row: Standing) -> list[float]:
    """Its pass rate, as many times as there would be instances in an even sample as precise."""
    shares: dict[str, list[float]] = {task: [] for task in row.tasks}
    for (part, _), trials in row.cells.items():
        shares[part.task].append(fmean(trial.passed for trial in trials))
    instances = len(shares) * harmonic_mean([*map(len, shares.values())])
    return [fmean(map(fmean, shares.values()))] * int(instances + 1e-9)
