"""A task at one of its levels. No score is pooled or paired across two of these."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from itertools import groupby
from math import fsum
from typing import NamedTuple, Protocol


class _OfATask(Protocol):
    @property
    def task(self) -> str: ...
    @property
    def level(self) -> int | None: ...


class TaskLevel(NamedTuple):
    task: str
    level: int = 0
    """0 for a task with no levels, so that any two can be sorted."""

    @staticmethod
    def of(trial: _OfATask) -> "TaskLevel":
        return _shared(trial.task, trial.level or 0)

    def __str__(self) -> str:
        return f"{self.task} level {self.level}" if self.level else self.task


_shared = cache(TaskLevel)


def shares(parts: Collection[TaskLevel]) -> dict[TaskLevel, float]:
    """Of a score. Each task counts the same, and within a task each level."""
    levels = Counter(each.task for each in parts)
    return {each: 1 / (len(levels) * levels[each.task]) for each in parts}


def mean_of_tasks(values: Mapping[TaskLevel, float]) -> float:
    """Weighed as a score is."""
    levels = Counter(each.task for each in values)
    return fsum(value / levels[each.task] for each, value in values.items()) / len(levels)


def named_levels(levels: Iterable[int]) -> str:
    """Such as `level 2` or `levels 1-3,5`, as --levels is written."""
    if not (ordered := sorted({*levels} - {0})):
        return "no level"
    runs = ([n for _, n in run] for _, run in groupby(enumerate(ordered), lambda e: e[1] - e[0]))
    spans = (f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"level{'s' * (len(ordered) > 1)} {','.join(spans)}"


def named(parts: Iterable[TaskLevel]) -> list[str]:
    """Each task once, with its levels."""
    tasks = groupby(sorted(parts), lambda each: each.task)
    levels = {task: [each.level for each in alike] for task, alike in tasks}
    return [f"{task} {named_levels(each)}" if any(each) else task for task, each in levels.items()]
