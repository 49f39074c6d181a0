"""Turning a finished run into a submission. The run itself is only read."""

import contextlib
import json
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pytest_nurb.errors import BadInput
from pytest_nurb.files import walk
from pytest_nurb.runs.finding import ERRORS, RESULTS, run_folders
from pytest_nurb.runs.merge.completeness import MERGED, MergeNote
from pytest_nurb.runs.rows import ErrorRow, Row
from pytest_nurb.runs.shards import SHARD, ShardNote
from pytest_nurb.runs.store import is_locked, load, save
from pytest_nurb.runs.stored import known_tasks
from pytest_nurb.runtime.protocol import MB
from pytest_nurb.submissions.completeness import gaps
from pytest_nurb.submissions.layout import (
    ATTEMPT_FILES,
    MANIFEST,
    MAX_FILE_MB,
    MAX_FILES,
    MAX_TOTAL_MB,
    TRIAL_FILES,
    Finding,
    Lines,
    Manifest,
    folder_of,
    is_aside,
    is_inside,
    trial_folders,
)
from pytest_nurb.submissions.neighbours import sessions_submitted
from pytest_nurb.submissions.project_files import submitted_files
from pytest_nurb.submissions.redact.sanitizer import Sanitizer
from pytest_nurb.task import Task

_RESUME = "Run pytest again, into the same --out, to finish it. No finished session is paid twice"
_SHOWN = 20


def submit(run: Path, submissions: Path, tasks: Sequence[str] = ()) -> Path:
    """Gives `submissions/<label>-<id>`. `tasks` are the folders of those not installed."""
    run = _one_run(run)
    if submissions.resolve().is_relative_to(run):
        raise BadInput(f"{submissions} is inside the run. Choose another folder")
    rows, errors = _finished(run)
    files = dict(_files(run, rows, known_tasks(tasks)))
    size = sum(min(path.stat().st_size, MAX_FILE_MB * MB) for path in files.values())
    if size > MAX_TOTAL_MB * MB or len(files) > MAX_FILES:
        raise BadInput(
            f"{run} has {size // MB} MB in {len(files)} files to submit. "
            f"The limit is {MAX_TOTAL_MB} MB and {MAX_FILES} files"
        )
    sanitizer = Sanitizer.for_run(run, map(_read, files.values()))
    submissions.mkdir(parents=True, exist_ok=True)
    # Beside its place, so that it appears whole or not at all.
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=submissions) as scratch:
        draft = Path(scratch, "submission")
        for name, path in files.items():
            _write(draft / name, sanitizer.clean(name, _read(path)))
        for name, lines in ((RESULTS, rows.texts), (ERRORS, errors.texts)):
            if lines:
                _write(draft / name, sanitizer.clean(name, b"\n".join([*lines.values(), b""])))
        return _place(draft, _describe(draft, rows), submissions)


def _one_run(path: Path) -> Path:
    runs = run_folders([path])
    if len(runs) > 1:
        raise BadInput("\n  ".join([f"{path} holds several runs. Give one:", *map(str, runs)]))
    if (runs[0] / MANIFEST).exists():
        raise BadInput(f"{path} is a submission already. Give the run that it was made from")
    return runs[0]


def _finished(run: Path) -> tuple[Lines[Row], Lines[ErrorRow]]:
    if any(map(_is_held, run.glob(".locks/*"))):
        raise BadInput(f"{run} is still running. Submit it when pytest has ended")
    # A torn error line is left out: the run that resumed has recorded that error again.
    rows, errors = Lines.read(Row, run / RESULTS), Lines.read(ErrorRow, run / ERRORS)
    _check_shards(run, rows)
    # After a crash, a session may have an older grade too.
    latest = {(row.key, row.session_id): line for line, row in rows.records.items()}
    for line in rows.records.keys() - latest.values():
        del rows.records[line], rows.texts[line]
    if problems := [*rows.unreadable, *gaps(run, rows, errors), *_under_way(run, rows)]:
        more = [f"and {len(problems) - _SHOWN} more"] if len(problems) > _SHOWN else []
        listed = "\n  ".join([*map(str, problems[:_SHOWN]), *more])
        raise BadInput(f"{run} is not a finished run:\n  {listed}\n{_RESUME}")
    if not rows.records:
        raise BadInput(f"{run} has no scored trial. {_RESUME}")
    return rows, errors


def _check_shards(run: Path, rows: Iterable[Row]) -> None:
    notes: list[ShardNote] = []
    with contextlib.suppress(FileNotFoundError, ValueError):
        notes.append(load(ShardNote, run / SHARD))
    with contextlib.suppress(FileNotFoundError, ValueError):
        notes += load(MergeNote, run / MERGED).selections
    planned = {key for note in notes for key in note.trials}
    if absent := planned - {row.key for row in rows}:
        raise BadInput(
            f"{run} lacks {len(absent)} of the {len(planned)} trials that its shards divide. "
            "Finish them, and join them with `pytest-nurb merge`"
        )


def _is_held(lock: Path) -> bool:
    with contextlib.suppress(OSError):
        return is_locked(lock)
    return False


def _under_way(run: Path, rows: Lines[Row]) -> Iterator[Finding]:
    for folder in map(folder_of, rows):
        if (run / folder / "attempt.json").exists():
            yield Finding(run / folder, "another attempt at it was left unfinished")
        elif not is_inside(run, f"{folder}/project"):
            yield Finding(run / folder, "its project is missing")


def _files(
    run: Path, rows: Iterable[Row], tasks: Mapping[str, Task[Any]]
) -> Iterator[tuple[str, Path]]:
    for folder in trial_folders(run):
        for name in ATTEMPT_FILES if is_aside(folder) else TRIAL_FILES:
            if is_inside(run, f"{folder}/{name}") and (run / folder / name).is_file():
                yield f"{folder}/{name}", run / folder / name
    for row in rows:
        if row.task not in tasks:
            raise BadInput(f"unknown task {row.task!r}. Give its folder with --task")
        project = f"{folder_of(row)}/project"
        for name in submitted_files(tasks[row.task].instance(row.seed), run / project):
            yield f"{project}/{name}", run / project / name


def _read(path: Path) -> bytes:
    """Of a transcript that is too long for a repository, the lines at either end."""
    size, half = path.stat().st_size, MAX_FILE_MB * MB * 9 // 20
    with path.open("rb") as file:
        if size <= 2 * half:
            return file.read()
        head = file.read(half).rpartition(b"\n")[0]
        file.seek(size - half)
        tail = file.read().partition(b"\n")[2]
    note = json.dumps({"type": "left_out", "bytes": size - len(head) - len(tail)})
    return b"\n".join([head, note.encode(), tail])


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _describe(draft: Path, original: Lines[Row]) -> Manifest:
    """From the clean rows, because a local model's name can be a path."""
    rows = list(Lines.read(Row, draft / RESULTS))
    if [(row.key, row.session_id) for row in rows] != [(r.key, r.session_id) for r in original]:
        raise BadInput(
            "redacting would damage the rows: a KEY, TOKEN, SECRET or PASSWORD variable "
            "holds a word that they use. Unset it, and submit again"
        )
    attempts = [folder for folder in trial_folders(draft) if is_aside(folder)]
    manifest = Manifest.of(rows, list(Lines.read(ErrorRow, draft / ERRORS)), attempts)
    save(manifest, draft / MANIFEST)
    return manifest


def _place(draft: Path, manifest: Manifest, submissions: Path) -> Path:
    target = submissions / manifest.name
    earlier = sessions_submitted(submissions, without=target)
    if shared := [earlier[each] for each in manifest.sessions.values() if each in earlier]:
        raise BadInput(
            f"{len(shared)} of this run's sessions are in {shared[0]} already. If that is not "
            "merged yet, delete it and submit again. Otherwise run new trials with another --out"
        )
    if not os.path.lexists(target):
        draft.rename(target)
    elif not (target.is_dir() and _holds(target, draft)):
        raise BadInput(
            f"{target} exists, and differs from what this run gives now. "
            "Delete it or move it away, and submit again"
        )
    return target


def _holds(target: Path, draft: Path) -> bool:
    pairs = ((path, target / path.relative_to(draft)) for path in walk(draft) if path.is_file())
    return all(old.is_file() and old.read_bytes() == new.read_bytes() for new, old in pairs)
