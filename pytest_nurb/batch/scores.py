"""What a batch stores: a score for each job, and the two tables of them all."""

import csv
import io
from collections.abc import Sequence
from statistics import fmean
from typing import Any, Literal

from pydantic import Field

from pytest_nurb.files import spreadsheet_text
from pytest_nurb.grading.grade import CheckResult, Record, Stages
from pytest_nurb.grading.staleness import Inputs

SCHEMA_VERSION = 1
_COLUMNS = (
    *("job", "task_id", "seed", "run", "candidate", "status", "score", "built"),
    *("lint", "dims", "flex", "failed_checks", "error", "schema_version", "reward", "level"),
)


class Score(Record):
    """SCORE.json. An error has no `built`, `score`, `reward` or `stages`."""

    schema_version: int = SCHEMA_VERSION
    job: str
    task_id: str
    seed: int
    level: int | None = Field(default=None, exclude_if=lambda level: level is None)
    run: int | str
    candidate: str
    extra: dict[str, Any] = Field(default_factory=dict)
    candidate_digest: str
    benchmark_revision: str
    status: Literal["pass", "fail", "error"]
    built: bool | None = None
    score: float | None = None
    reward: float | None = None
    stages: Stages | None = None
    error: str | None = None
    checks: list[CheckResult] = Field(default_factory=list)
    seconds: float

    @property
    def inputs(self) -> Inputs:
        return Inputs(self.candidate_digest, self.benchmark_revision)


class Tally(Record):
    total: int
    counts: dict[str, int]
    mean_score: float | None
    mean_reward: float | None = None
    pass_rate: float | None

    @classmethod
    def of(cls, scores: Sequence[Score]) -> "Tally":
        """Errors are counted, and are in neither the mean nor the rate."""
        counts = {s: sum(each.status == s for each in scores) for s in ("pass", "fail", "error")}
        values = [each.score for each in scores if each.score is not None]
        rewards = [each.reward for each in scores if each.reward is not None]
        return cls(
            total=len(scores),
            counts=counts,
            mean_score=round(fmean(values), 4) if values else None,
            mean_reward=round(fmean(rewards), 4) if rewards else None,
            pass_rate=round(counts["pass"] / len(values), 4) if values else None,
        )


class TaskTally(Tally):
    levels: dict[int, Tally] = Field(default_factory=dict, exclude_if=lambda levels: not levels)

    @classmethod
    def by_level(cls, scores: Sequence[Score]) -> "TaskTally":
        found = sorted({each.level for each in scores if each.level})
        levels = {n: Tally.of([each for each in scores if each.level == n]) for n in found}
        return cls(**Tally.of(scores).model_dump(), levels=levels)


class Summary(Tally):
    """summary.json"""

    schema_version: int = SCHEMA_VERSION
    pending: int
    tasks: dict[str, TaskTally]


def summarise(scores: Sequence[Score], pending: int) -> Summary:
    names = sorted({each.task_id for each in scores})
    tasks = {n: TaskTally.by_level([each for each in scores if each.task_id == n]) for n in names}
    return Summary(**Tally.of(scores).model_dump(), pending=pending, tasks=tasks)


def as_csv(scores: Sequence[Score]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS)
    writer.writeheader()
    for each in scores:
        failed = "; ".join(check.name for check in each.checks if not check.passed)
        cells = dict(each) | dict(each.stages or {}) | {"failed_checks": failed}
        writer.writerow({name: _cell(cells.get(name)) for name in _COLUMNS})
    return text.getvalue()


def _cell(value: object) -> object:
    return spreadsheet_text(value) if isinstance(value, str) else value
