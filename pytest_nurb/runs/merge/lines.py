"""The lines of a merged run that are not our rows: its errors, and other tools' rows."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from pytest_nurb.runs.layout import ERRORS
from pytest_nurb.runs.lines import Line, as_line
from pytest_nurb.runs.merge.folders import Placed
from pytest_nurb.runs.merge.sources import Source
from pytest_nurb.runs.rows import INTERRUPTED, ErrorRow

T = TypeVar("T")


def joined_errors(
    run: Path, sources: Sequence[Source], attempts: Sequence[Placed]
) -> list[Line[ErrorRow]]:
    """In the order they began, each naming the folder that its attempt has now."""
    own = ([line for line in each.run.errors if line.file.name == ERRORS] for each in sources)
    lines = _union(own, _which_error)
    filed = {line.record.session_id for line in lines if line.record.during == "session"}
    lines += [
        Line(error, as_line(error), run / ERRORS, None)
        for session_id, error in _unfiled(sources, attempts).items()
        if session_id not in filed
    ]
    folders = {(each.best.key, each.best.session_id): each.folder for each in attempts}
    counted = (each.best for each in attempts if each.aside in (None, "duplicate"))
    saved = {copy.session_id for copy in counted if copy.finished}
    errors = []
    for line in sorted(lines, key=lambda line: line.record.started_at):
        error = line.record
        if error.cause == "interrupted" and error.session_id in saved:
            continue  # an earlier merge gave it up, and its shard has finished it since
        folder = folders.get((error.key, error.session_id))
        if folder and (kept := folder.relative_to(run).as_posix()) != error.folder:
            line = Line(error, json.dumps(line.fields | {"folder": kept}), line.file, None)
        errors.append(line)
    return errors


def foreign_rows(sources: Sequence[Source]) -> tuple[list[str], list[str]]:
    """Those that stay, and those of a trial that an earlier run has other rows for."""
    staying: dict[Hashable, list[str]] = {}
    for source in sources:
        own = defaultdict(list)
        for trial, text in source.run.foreign:
            own[trial or _meaning(text)].append(text)
        staying |= {trial: texts for trial, texts in own.items() if trial not in staying}
    kept = [text for texts in staying.values() for text in texts]
    known = set(map(_meaning, kept))
    every = ([text for _, text in (*s.run.foreign, *s.duplicates.foreign)] for s in sources)
    return kept, [text for text in _union(every, _meaning) if _meaning(text) not in known]


def foreign_errors(sources: Sequence[Source]) -> list[str]:
    own = ([p.text for p in s.run.problems if p.foreign and p.file.name == ERRORS] for s in sources)
    return _union(own, _meaning)


def _unfiled(sources: Sequence[Source], attempts: Sequence[Placed]) -> dict[str, ErrorRow]:
    """Errors that a crash kept out of errors.jsonl, and attempts that this merge gave up."""
    folders = (folder for each in sources for folder in each.run.folders if not folder.aside)
    errors = {f.error.session_id: f.error for f in folders if f.error and not f.session}
    for each in attempts:
        if each.aside == "interrupted" and (attempt := each.best.attempt):
            error = ErrorRow.of(
                attempt, during="session", cause="interrupted", error=INTERRUPTED, folder=""
            )
            errors.setdefault(attempt.session_id, error)
    return errors


def _union(groups: Iterable[Sequence[T]], identity: Callable[[T], Hashable]) -> list[T]:
    """Each line as often as the one run that has it most often."""
    union: dict[tuple[Hashable, int], T] = {}
    for lines in groups:
        seen: Counter[Hashable] = Counter()
        for line in lines:
            seen[same := identity(line)] += 1
            union.setdefault((same, seen[same]), line)
    return list(union.values())


def _meaning(text: str) -> str:
    return json.dumps(json.loads(text), sort_keys=True)


def _which_error(line: Line[ErrorRow]) -> Hashable:
    """A session fails once, but its grading can fail in many ways."""
    error = line.record
    if line.adapted:
        return _meaning(line.text)
    return error.key, error.session_id, error.during == "grading" and error.error
