"""Which of a task's checks each row fails."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pytest_nurb.grading.grade import STAGES, CheckResult
from pytest_nurb.report.standing import Standing
from pytest_nurb.report.trials import Trial
from pytest_nurb.task import Task


@dataclass(frozen=True)
class Tally:
    failing: list[Trial]
    judged: int
    """A part that fails the gate meets no other check, and is counted under none."""


@dataclass(frozen=True)
class Failures:
    columns: list[str]
    tallies: dict[Standing, list[Tally]]
    unknown: dict[Standing, int]
    """The trials whose checks are not known."""


def column(check: CheckResult) -> str:
    """Each seed has other probes, so they share one name."""
    return check.stage if check.stage in ("gate", "flex") else f"{check.stage}.{check.name}"


def failures(
    task: Task[Any] | None, rows: Sequence[Standing], failed: Mapping[str, set[str] | None]
) -> Failures:
    """`failed` holds, by trial, the columns of its failed checks."""
    scored = [row for row in rows if row.trials]
    known = {
        row: [(trial, names) for trial in row.trials if (names := failed[trial.id]) is not None]
        for row in scored
    }
    seen = {name for trials in known.values() for _, names in trials for name in names}
    stated = [f"dimension.{check.name}" for check in task.checks] if task else []
    every = dict.fromkeys(["gate", *stated, *sorted(seen), "flex"])
    columns = sorted(every, key=lambda name: STAGES.index(name.partition(".")[0]))

    def tally(row: Standing, column: str) -> Tally:
        if column == "gate":  # even a row with no checks says whether its part built
            gated = [t for t in row.trials if not t.built or "gate" in (failed[t.id] or ())]
            return Tally(gated, len(row.trials))
        judged = [(trial, names) for trial, names in known[row] if "gate" not in names]
        return Tally([trial for trial, names in judged if column in names], len(judged))

    return Failures(
        columns,
        {row: [tally(row, column) for column in columns] for row in scored},
        {row: len(row.trials) - len(known[row]) for row in scored},
    )
