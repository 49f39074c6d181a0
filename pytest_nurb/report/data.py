"""A report as JSON or CSV. docs/reports.md describes every field."""

import csv
import io
import json
from typing import Any

from pytest_nurb.files import printable, spreadsheet_text
from pytest_nurb.report.board import Board
from pytest_nurb.report.standing import Standing
from pytest_nurb.report.trials import Agent

SCHEMA_VERSION = 1


def as_json(board: Board) -> str:
    problems = board.results.problems
    report = {
        "schema_version": SCHEMA_VERSION,
        "pool_harness_versions": board.pool_harness_versions,
        "k": board.k,
        "overall_tasks": board.tasks,
        **_tables(board),
        "repeats": board.results.repeats,
        "problems": [{"file": str(p.file), "line": p.line, "what": p.what} for p in problems],
    }
    return json.dumps(report, indent=2) + "\n"


def as_csv(board: Board) -> str:
    overall, tasks, hard, repair = _tables(board).values()
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(_row(None, Standing(Agent("", "", "", ""), board.k)))
    for rows in (overall, *tasks.values(), hard, repair):
        writer.writerows(map(_cell, row.values()) for row in rows)
    return text.getvalue()


def _tables(board: Board) -> dict[str, Any]:
    """A row with no task is an overall one, so a suite's has a name that no task can have."""
    states = (pair for groups in board.repair for pair in groups.items())
    return {
        "overall": [_row(None, row) for row in board.overall],
        "tasks": {task: [_row(task, row) for row in rows] for task, rows in board.by_task.items()},
        "hard": [_row("suite:hard", row) for row in board.hard],
        "repair": [_row("suite:repair", row, state) for state, row in states],
    }


def _cell(value: object) -> object:
    if isinstance(value, dict):
        value = [f"{task}={revision}" for task, revision in value.items()]
    if isinstance(value, list):
        value = "; ".join(value)
    return spreadsheet_text(printable(value)) if isinstance(value, str) else value


def _row(task: str | None, row: Standing, state: str | None = None) -> dict[str, Any]:
    score, low, high = map(_rounded, row.score or (None, None, None))
    lint, dims, flex = map(_rounded, row.stages)
    return {
        "task": task,
        "rank": row.rank,
        "label": row.label,
        **row.agent._replace(benchmark_version=row.release)._asdict(),
        "revisions": dict(sorted(row.revisions.items())),
        "n": len(row.trials),
        "passed": sum(trial.passed for trial in row.trials),
        "seeds": len(row.seeds),
        "score": score,
        "score_low": low,
        "score_high": high,
        "lint": lint,
        "dims": dims,
        "flex": flex,
        "avg": _rounded(row.avg),
        "k": row.k,
        "p_at_k": _rounded(row.p_at_k),
        "hit_k": _rounded(row.hit_k),
        "median_s": _rounded(row.median_s),
        "censored": row.censored,
        "tokens": _rounded(row.tokens),
        "cost_usd": row.cost and float(f"{row.cost:.6g}"),
        "priced": row.priced,
        "errors": len(row.errors),
        "unresolved": row.unresolved,
        "flagged": len(row.flagged),
        "tier": row.tier,
        "marks": list(row.marks),
        "missing_tasks": row.missing_tasks,
        "state": state,
        "reward": _rounded(row.reward),
    }


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(float(value), 6)
