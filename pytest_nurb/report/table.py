"""A run's table, by task, and for repairs by state."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from tabulate import tabulate

from pytest_nurb.grading.grade import PASS_MARK, STAGES, Stages
from pytest_nurb.report.suites import STATE_GROUPS
from pytest_nurb.runs.rows import Row

_HEADERS = ("task", "passed", "score", *STAGES, "reward", "capped", "errors")


def task_table(rows: Sequence[Row], errors: Counter[str]) -> str:
    """Means over scored trials, of which a flagged one counts as 0. Errors are in no mean."""
    nothing = {"built": False, "score": 0.0, "reward": 0.0, "stages": Stages()}
    rows = [row.model_copy(update=nothing) if row.flags else row for row in rows]
    tasks = sorted({row.task for row in rows} | set(errors))
    lines = [_line(task, [r for r in rows if r.task == task], errors[task]) for task in tasks]
    if len(tasks) > 1:
        lines.append(_line("all", rows, errors.total()))
    alignment = ("left", *["right"] * (len(_HEADERS) - 1))
    for group, states in STATE_GROUPS.items():
        if alike := [row for row in rows if row.state in states]:
            lines.append([*_line(f"state: {group}", alike, 0)[:-1], ""])
    return tabulate(lines, _HEADERS, disable_numparse=True, colalign=alignment)


def _line(name: str, rows: Sequence[Row], errors: int) -> list[str]:
    columns = [[row.score for row in rows], *([row.value(s) for row in rows] for s in STAGES)]
    rewards = [row.reward for row in rows if row.reward is not None]
    columns.append(rewards if len(rewards) == len(rows) else [])
    means = [f"{fmean(column):.3f}" if column else "-" for column in columns]
    passed, capped = sum(row.score >= PASS_MARK for row in rows), sum(row.censored for row in rows)
    return [name, f"{passed}/{len(rows)}", *means, str(capped), str(errors)]
