"""Whether a run is whole: one agent, every trial scored, and none left out."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from pytest_nurb.harness._supervisor import TRANSCRIPT
from pytest_nurb.runs.rows import Attempt, ErrorRow, Row
from pytest_nurb.submissions.layout import (
    Finding,
    Lines,
    folder_of,
    is_aside,
    is_inside,
    trial_folders,
)


def gaps(run: Path, rows: Lines[Row], errors: Lines[ErrorRow]) -> Iterator[Finding]:
    yield from _one_row_each(run, rows)
    yield from _same_trials(rows)
    agents = set(map(_agent, rows))
    for line, error in errors.records.items():
        if agents and _agent(error) not in agents:
            yield Finding(errors.file, "is another agent's error", line)
    scored = set(map(folder_of, rows))
    begun = {
        folder.rsplit("_", 2)[0] if is_aside(folder) else folder for folder in trial_folders(run)
    }
    for folder in sorted((begun | set(map(folder_of, errors))) - scored):
        yield Finding(rows.file, f"{folder} was begun, and has no row")


def _agent(each: Attempt) -> tuple[str | None, ...]:
    return each.harness, each.model, each.effort, each.skill, each.nurb_requirement


def _one_row_each(run: Path, rows: Lines[Row]) -> Iterator[Finding]:
    trials: dict[str, int] = {}
    sessions: dict[str, int] = {}
    agents: dict[tuple[str | None, ...], int] = {}
    for line, row in rows.records.items():
        folder, agent = folder_of(row), _agent(row)
        if (first := trials.setdefault(folder, line)) != line:
            yield Finding(rows.file, f"{folder} has a row on line {first} too", line)
        elif (first := sessions.setdefault(row.session_id, line)) != line:
            yield Finding(rows.file, f"its session is that of line {first}", line)
        if agents.setdefault(agent, line) == line and len(agents) > 1:
            yield Finding(rows.file, f"a second agent: {' '.join(filter(None, agent))}", line)
        if not (is_inside(run, f"{folder}/{TRANSCRIPT}") and (run / folder / TRANSCRIPT).is_file()):
            yield Finding(rows.file, f"{folder} has no {TRANSCRIPT}", line)


def _same_trials(rows: Lines[Row]) -> Iterator[Finding]:
    """A run gives every task the same seeds and trials, so one that is short shows what went."""
    numbers: dict[tuple[str, int], set[int]] = defaultdict(set)
    last: dict[int, int] = defaultdict(int)
    for row in rows:
        numbers[row.task, row.seed].add(row.trial)
        last[row.seed] = max(last[row.seed], row.trial)
    for task in sorted({row.task for row in rows}):
        for seed, count in sorted(last.items()):
            has = numbers[task, seed]
            if missing := [n for n in range(1, min(count, len(has) + 10) + 1) if n not in has]:
                yield Finding(
                    rows.file,
                    f"{task} seed {seed} lacks trial {', '.join(map(str, missing))}. "
                    f"Every task needs trials 1 to {count} on that seed: "
                    f"run with --task {task} --seeds {seed} --trials {count}",
                )
