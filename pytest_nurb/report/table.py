"""A run's table, by task and level, and for repairs by state."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import methodcaller
from statistics import fmean

from tabulate import tabulate

from pytest_nurb.grading.grade import PASS_MARK, STAGES, Stages
from pytest_nurb.report.half_pass import HalfPass
from pytest_nurb.report.suites import STATE_GROUPS
from pytest_nurb.report.task_level import TaskLevel
from pytest_nurb.runs.layout import Key
from pytest_nurb.runs.rows import Row

_HEADERS = ("task", "passed", "score", *STAGES, "reward", "capped", "errors")


def task_table(rows: Sequence[Row], unscored: Iterable[Key]) -> str:
    """Means over scored trials, of which a flagged one counts as 0. Errors are in no mean."""
    nothing = {"built": False, "score": 0.0, "reward": 0.0, "stages": Stages()}
    rows = [row.model_copy(update=nothing) if row.flags else row for row in rows]
    errors = Counter(map(TaskLevel.of, unscored))
    parts = sorted({*map(TaskLevel.of, rows), *errors})
    tasks = list(dict.fromkeys(each.task for each in parts))
    lines = []
    for task in tasks:
        own, levels = [r for r in rows if r.task == task], [p for p in parts if p.task == task]
        for part in levels:
            lines.append(
                _line(str(part), [r for r in own if TaskLevel.of(r) == part], errors[part])
            )
        if len(levels) > 1:
            lines.append(_line(task, own, sum(errors[part] for part in levels)))
    if len(tasks) > 1:
        lines.append(_line("all", rows, errors.total()))
    alignment = ("left", *["right"] * (len(_HEADERS) - 1))
    for group, states in STATE_GROUPS.items():
        if alike := [row for row in rows if row.state in states]:
            lines.append([*_line(f"state: {group}", alike, 0)[:-1], ""])
    table = tabulate(lines, _HEADERS, disable_numparse=True, colalign=alignment)
    said = [f"Half-pass level of {task}: {half}" for task, half in half_passes(rows)]
    return "\n\n".join(filter(None, [table, "\n".join(said)]))


def mean_score(rows: Sequence[Row]) -> float:
    return _mean(rows, lambda row: row.counted_score)


def _mean(rows: Sequence[Row], value: Callable[[Row], float]) -> float:
    """Over trials. A task's levels count the same, and together as much as one level's trials."""
    trials = Counter(map(TaskLevel.of, rows))
    of_task, levels = Counter(row.task for row in rows), Counter(each.task for each in trials)
    weights = [of_task[r.task] / levels[r.task] ** 2 / trials[TaskLevel.of(r)] for r in rows]
    return fmean(map(value, rows), weights)


def half_passes(rows: Sequence[Row]) -> Iterator[tuple[str, HalfPass]]:
    """For each task of which one agent ran several levels."""
    passed: dict[tuple[str, int, int], list[bool]] = defaultdict(list)
    for row in rows:
        if row.level:
            passed[row.task, row.level, row.seed].append(row.counted_score >= PASS_MARK)
    rates: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for (task, level, _), trials in sorted(passed.items()):
        rates[task][level].append(fmean(trials))
    yield from ((task, HalfPass.of(levels)) for task, levels in rates.items() if len(levels) > 1)


def _line(name: str, rows: Sequence[Row], errors: int) -> list[str]:
    def mean(value: Callable[[Row], float]) -> str:
        return f"{_mean(rows, value):.3f}" if rows else "-"

    stages = [mean(methodcaller("value", stage)) for stage in STAGES]
    rewarded = all(row.reward is not None for row in rows)
    means = [mean(lambda r: r.score), *stages, mean(lambda r: r.reward or 0) if rewarded else "-"]
    passed, capped = sum(row.score >= PASS_MARK for row in rows), sum(row.censored for row in rows)
    return [name, f"{passed}/{len(rows)}", *means, str(capped), str(errors)]
