"""A report as JSON or CSV. docs/reports.md describes every field."""

import csv
import io
import json
from typing import Any

from pytest_nurb.files import printable, spreadsheet_text
from pytest_nurb.report.board import Board
from pytest_nurb.report.gap import Gap, Setback, all_gaps
from pytest_nurb.report.intervals import Estimate
from pytest_nurb.report.losses import Cause
from pytest_nurb.report.standing import Standing
from pytest_nurb.report.trials import Agent

SCHEMA_VERSION = 1
_AGENT_FIELDS = Agent._fields[: Agent._fields.index("allowed_hosts")]
"""Later ones come at the end of a row, so that no column of a CSV moves."""


def as_json(board: Board) -> str:
    problems = board.results.problems
    report = {
        "schema_version": SCHEMA_VERSION,
        "pool_harness_versions": board.pool_harness_versions,
        "k": board.k,
        "overall_tasks": board.tasks,
        "tasks_left_out": board.tasks_left_out,
        "pick": board.pick and board.pick.label,
        "headline": board.headline,
        "regraded": any(trial.regraded for trial in board.results.trials),
        "notices": board.notices,
        **_tables(board),
        "gaps": [_gap(gap) for gap in board.gaps],
        **{f"{n}_gaps": [*map(_gap, all_gaps(s.own_table))] for n, s in board.suites.items()},
        **_level_gaps(board),
        "losses": [_setback(each) for each in board.setbacks],
        "repeats": board.results.repeats,
        "problems": [{"file": str(p.file), "line": p.line, "what": p.what} for p in problems],
    }
    return json.dumps(report, indent=2) + "\n"


def as_csv(board: Board) -> str:
    tables = _tables(board)
    suites, levels = (tables[s] for s in (*board.suites, "repair")), tables.get("levels", {})
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(_row(board, None, Standing(Agent("", "", "", ""), board.k)))
    for rows in (tables["overall"], *tables["tasks"].values(), *suites, *levels.values()):
        writer.writerows(map(_cell, row.values()) for row in rows)
    return text.getvalue()


def estimate_data(gap: Estimate) -> dict[str, float]:
    """To significant digits, so that no end is rounded to 0."""
    values = zip(("difference", "low", "high"), gap, strict=True)
    return {name: float(f"{value:.6g}") for name, value in values}


def cause_data(cause: Cause) -> dict[str, Any]:
    return {
        "stage": cause.stage,
        "check": cause.check or None,
        "points": rounded(cause.points),
        "tasks": cause.tasks,
        "trial": cause.trial.where(),
    }


def _gap(gap: Gap) -> dict[str, Any]:
    unknown = dict.fromkeys(("difference", "low", "high"))
    figures = estimate_data(gap.difference.estimate) if gap.difference else unknown
    return {"a": gap.a.label, "b": gap.b.label, "verdict": gap.verdict, **figures}


def _setback(setback: Setback) -> dict[str, Any]:
    return {
        "label": setback.row.label,
        "against": setback.gap and setback.gap.a.label,
        "causes": [cause_data(cause) for cause in setback.causes],
    }


def _tables(board: Board) -> dict[str, Any]:
    """A row with no task is an overall one, so a suite's has a name that no task can have."""
    states = (pair for groups in board.repair for pair in groups.items())
    suites = {f"suite:{name}": suite for name, suite in board.suites.items()}
    tables = {
        "overall": [_row(board, None, row) for row in board.overall],
        "tasks": {t: [_row(board, t, row) for row in rows] for t, rows in board.by_task.items()},
        **{s.name: [_row(board, name, row) for row in s.own_table] for name, s in suites.items()},
        "repair": [_row(board, "suite:repair", row, state) for state, row in states],
    }
    levelled = {task: board.by_task[task] for task in board.levels}
    levelled |= {name: suite.rows for name, suite in suites.items() if suite.levels}
    levels = {
        task: [
            _row(board, task, each) | {"level": level}
            for row in rows
            for level, each in board.by_level[row].rows.items()
        ]
        for task, rows in levelled.items()
    }
    return tables | ({"levels": levels} if levels else {})


def _level_gaps(board: Board) -> dict[str, Any]:
    gaps = {task: [_gap(gap) for gap in all_gaps(board.by_task[task])] for task in board.levels}
    return {"ranked_levels": board.levels, "level_gaps": gaps} if gaps else {}


def _of_levels(board: Board, row: Standing) -> dict[str, Any]:
    half = board.by_level[row].half_pass if row in board.by_level else None
    return {
        "level": None,
        "missing_levels": [str(each) for each in row.missing_levels],
        "half_pass_level": rounded(half.level) if half and half.lies == "between" else None,
        "half_pass_lies": half and half.lies,
        "half_pass_low": half and rounded(half.low),
        "half_pass_high": half and rounded(half.high),
        "half_pass_uneven": half and half.uneven,
    }


def _cell(value: object) -> object:
    if isinstance(value, dict):
        value = [f"{task}={revision}" for task, revision in value.items()]
    if isinstance(value, list):
        value = "; ".join(value)
    return spreadsheet_text(printable(value)) if isinstance(value, str) else value


def _row(board: Board, task: str | None, row: Standing, state: str | None = None) -> dict[str, Any]:
    score, low, high = map(rounded, row.score or (None, None, None))
    lint, dims, flex = map(rounded, row.stages)
    agent = row.agent._replace(benchmark_version=row.release)
    return {
        "task": task,
        "rank": row.rank,
        "label": row.label,
        **{name: getattr(agent, name) for name in _AGENT_FIELDS},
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
        "avg": rounded(row.avg),
        "k": row.k,
        "p_at_k": rounded(row.p_at_k),
        "hit_k": rounded(row.hit_k),
        "median_s": rounded(row.median_s),
        "censored": row.censored,
        "tokens": rounded(row.tokens),
        "cost_usd": row.cost and float(f"{row.cost:.6g}"),
        "priced": row.priced,
        "errors": len(row.errors),
        "unresolved": row.unresolved,
        "flagged": len(row.flagged),
        "tier": row.tier,
        "marks": list(row.marks),
        "missing_tasks": row.missing_tasks,
        "state": state,
        "reward": rounded(row.reward),
        "allowed_hosts": agent.allowed_hosts,
        "timeout_s": row.timeout_s,
        "cost_estimated": row.cost_estimated,
        "material": rounded(row.material),
        **(_of_levels(board, row) if board.levels else {}),
    }


def rounded(value: float | None) -> float | None:
    return None if value is None else round(float(value), 6)
