"""A report as JSON or CSV. docs/reports.md describes every field."""

import csv
import io
import json

from pydantic import BaseModel

from pytest_nurb.files import printable, spreadsheet_text
from pytest_nurb.report.board import Board
from pytest_nurb.report.standing import Standing

SCHEMA_VERSION = 1


class _Row(BaseModel):
    task: str | None
    rank: int | None
    label: str
    harness: str
    harness_version: str
    model: str
    effort: str
    nurb_version: str
    benchmark_version: str
    skill: str
    nurb_requirement: str
    revisions: dict[str, str]
    n: int
    passed: int
    seeds: int
    score: float | None
    score_low: float | None
    score_high: float | None
    lint: float | None
    dims: float | None
    flex: float | None
    avg: float | None
    k: int
    p_at_k: float | None
    hit_k: float | None
    median_s: float | None
    censored: int
    tokens: float | None
    cost_usd: float | None
    priced: int
    errors: int
    unresolved: int
    flagged: int
    tier: str
    marks: list[str]
    missing_tasks: list[str]
    state: str | None = None


def as_json(board: Board) -> str:
    problems = board.results.problems
    report = {
        "schema_version": SCHEMA_VERSION,
        "pool_harness_versions": board.pool_harness_versions,
        "k": board.k,
        "overall_tasks": board.tasks,
        "overall": [_row(None, row).model_dump() for row in board.overall],
        "tasks": {
            task: [_row(task, row).model_dump() for row in rows]
            for task, rows in board.by_task.items()
        },
        "hard": [each.model_dump() for each in _hard_rows(board)],
        "repair": [each.model_dump() for each in _repair_rows(board)],
        "repeats": board.results.repeats,
        "problems": [{"file": str(p.file), "line": p.line, "what": p.what} for p in problems],
    }
    return json.dumps(report, indent=2) + "\n"


def as_csv(board: Board) -> str:
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(_Row.model_fields)
    for task, rows in [(None, board.overall), *board.by_task.items()]:
        writer.writerows([_cell(value) for _, value in _row(task, row)] for row in rows)
    for each in (*_hard_rows(board), *_repair_rows(board)):
        writer.writerow(_cell(value) for _, value in each)
    return text.getvalue()


def _hard_rows(board: Board) -> list[_Row]:
    """A row with no task is an overall one, so a suite's has a name that no task can have."""
    return [_row("suite:hard", row) for row in board.hard]


def _repair_rows(board: Board) -> list[_Row]:
    return [
        _row("suite:repair", row).model_copy(update={"state": state})
        for groups in board.repair
        for state, row in groups.items()
    ]


def _cell(value: object) -> object:
    if isinstance(value, dict):
        value = [f"{task}={revision}" for task, revision in value.items()]
    if isinstance(value, list):
        value = "; ".join(value)
    return spreadsheet_text(printable(value)) if isinstance(value, str) else value


def _row(task: str | None, row: Standing) -> _Row:
    score, low, high = map(_rounded, row.score or (None, None, None))
    lint, dims, flex = map(_rounded, row.stages)
    return _Row(
        task=task,
        rank=row.rank,
        label=row.label,
        **row.agent._replace(benchmark_version=row.release)._asdict(),
        revisions=dict(sorted(row.revisions.items())),
        n=len(row.trials),
        passed=sum(trial.passed for trial in row.trials),
        seeds=len(row.seeds),
        score=score,
        score_low=low,
        score_high=high,
        lint=lint,
        dims=dims,
        flex=flex,
        avg=_rounded(row.avg),
        k=row.k,
        p_at_k=_rounded(row.p_at_k),
        hit_k=_rounded(row.hit_k),
        median_s=_rounded(row.median_s),
        censored=row.censored,
        tokens=_rounded(row.tokens),
        cost_usd=row.cost and float(f"{row.cost:.6g}"),
        priced=row.priced,
        errors=len(row.errors),
        unresolved=row.unresolved,
        flagged=len(row.flagged),
        tier=row.tier,
        marks=list(row.marks),
        missing_tasks=row.missing_tasks,
    )


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 6)
