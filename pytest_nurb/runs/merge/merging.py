"""Joining shards into the runs that they would have been without `--shard`."""

import json
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from pytest_nurb.errors import BadInput
from pytest_nurb.files import write_whole
from pytest_nurb.runs.contents import DUPLICATES, Contents, is_run, parsed, read_contents
from pytest_nurb.runs.finding import RESULTS
from pytest_nurb.runs.merge.completeness import (
    MERGED,
    MergeNote,
    gaps,
    had_no_share,
    joined,
    trial_name,
)
from pytest_nurb.runs.merge.folders import LIVE, Placed, bring_others, choose, place
from pytest_nurb.runs.rows import Attempt, ErrorRow, Row
from pytest_nurb.runs.store import RunFolder
from pytest_nurb.trial.outcome import INTERRUPTED

T = TypeVar("T")

_SETTINGS = ("harness_version", "nurb_version", "benchmark_version", "timeout_s")


@dataclass(frozen=True)
class Merged:
    run: RunFolder
    rows: list[Row]
    unscored: Counter[str]
    """For each task, its trials that have no score."""
    gaps: list[str]
    notices: list[str]


def merge_runs(paths: Sequence[Path], out: Path) -> list[Merged]:
    """Raises `BadInput`, before anything is written, if any input cannot be merged."""
    out = out.resolve()
    if out.exists() and (not out.is_dir() or is_run(out)):
        raise BadInput(f"--out {out} must be a folder that holds runs, such as results")
    folders = dict.fromkeys(folder for path in paths for folder in _find_runs(path, out))
    sources, shards = list(map(read_contents, folders)), defaultdict(list)
    # A shard that got no trial has nothing to say whose it is, and nothing to add.
    busy = [s for s in sources if s.label or s.foreign or not had_no_share(s.selections)]
    for source in busy or sources:
        shards[out / (source.label or source.path.name)].append(source)
    for target in shards:
        _check_target(target, folders)
    return [_merge(RunFolder(target), shards[target]) for target in sorted(shards)]


def _find_runs(path: Path, out: Path) -> list[Path]:
    if not path.exists():
        raise BadInput(f"{path} does not exist")
    found = []
    for name, subfolders, _ in os.walk((path.parent if path.name == RESULTS else path).resolve()):
        if is_run(folder := Path(name)):
            found.append(folder)
            subfolders.clear()
        subfolders[:] = sorted(
            each
            for each in subfolders
            if not each.startswith((".", "trial_", "node_modules")) and folder / each != out
        )
    if not found:
        raise BadInput(f"{path} holds no run. Give a shard's --out folder, unpacked")
    return found


def _check_target(target: Path, sources: Iterable[Path]) -> None:
    if target.is_symlink():
        raise BadInput(f"{target} is a link, which merge does not follow. Choose another --out")
    for source in sources:
        if target.is_relative_to(source) or source.is_relative_to(target):
            raise BadInput(
                f"merging into {target} would change the input {source}. Choose another --out, "
                "or leave that input out: what --out holds already is kept"
            )
    if target.exists():
        begun = target.is_dir() and (is_run(target) or (target / ".locks").is_dir())
        if not begun and (not target.is_dir() or any(target.iterdir())):
            raise BadInput(f"{target} exists and is not a run. Choose another --out")
        if (label := read_contents(target).label) not in (None, target.name):
            raise BadInput(f"{target} holds the sessions of {label}. Choose another --out")


def _merge(run: RunFolder, sources: Sequence[Contents]) -> Merged:
    with run.lock("rows"):
        runs = [read_contents(run.path), *sources]
        notes = joined(note for each in runs for note in each.selections)
        if notes:  # first, so that no interrupted merge passes for a whole one
            write_whole(run.path / MERGED, MergeNote(selections=notes).model_dump_json() + "\n")
        attempts = choose(runs[0], sources)
        place(run, attempts)
        notices = [notice for source in sources for notice in bring_others(run, source)]
        _add_unreadable(run, runs)
        errors = _errors(run, runs, attempts)
        _write(run.errors, errors)
        foreign, repeated = _foreign_rows(runs)
        counting = [each.row for each in attempts if each.row and not each.aside]
        _write(run.path / DUPLICATES, [*repeated, *(e.row for e in attempts if e.row and e.aside)])
        _write(run.results, [*foreign, *counting])
    rows = [Row.model_validate_json(line) for line in counting]
    wanted = {key for note in notes for key in note.trials} | {each.best.key for each in attempts}
    wanted |= {error.key for line in errors if (error := parsed(ErrorRow, line))}
    missing = wanted - {row.key for row in rows}
    ungraded = {each.best.key for each in attempts if each.best.finished and not each.aside}
    notices += [*(n for each in runs for n in each.notices), *_notices(run, attempts, rows)]
    if repeated:
        notices.append(f"Another tool's rows repeat a trial. The later given are in {DUPLICATES}")
    if len({tuple(note.trials) for note in notes}) > 1:
        notices.append("The shards were given different selections. Every trial of each is wanted")
    unscored = Counter(task for task, _, _ in missing)
    return Merged(run, rows, unscored, list(gaps(missing, missing & ungraded, notes)), notices)


def _union(groups: Iterable[Sequence[T]], identity: Callable[[T], Hashable]) -> list[T]:
    """Each line as often as the one run that has it most often."""
    union: dict[tuple[Hashable, int], T] = {}
    for lines in groups:
        seen: Counter[Hashable] = Counter()
        for line in lines:
            seen[same := identity(line)] += 1
            union.setdefault((same, seen[same]), line)
    return list(union.values())


def _meaning(line: str) -> str:
    return json.dumps(json.loads(line), sort_keys=True)


def _which_error(line: str) -> Hashable:
    """A session fails once, but its grading can fail in many ways."""
    if error := parsed(ErrorRow, line):
        return error.key, error.session_id, error.during == "grading" and error.error
    return _meaning(line)


def _errors(run: RunFolder, runs: Sequence[Contents], attempts: Sequence[Placed]) -> list[str]:
    """In the order they began, each naming the folder that its attempt has now."""
    lines = _union((each.errors for each in runs), _which_error)
    filed = {
        error.session_id
        for line in lines
        if (error := parsed(ErrorRow, line)) and error.during == "session"
    }
    unfiled = {error.session_id: error for each in runs for error in each.unfiled_errors}
    for each in (each for each in attempts if each.aside == "interrupted" and each.best.attempt):
        unfiled.setdefault(each.best.session_id, _interrupted(each))
    lines += [json.dumps(e.model_dump(mode="json")) for s, e in unfiled.items() if s not in filed]
    folders = {(each.best.key, each.best.session_id): each.folder for each in attempts}
    counted = (each for each in attempts if each.aside in (None, "duplicate"))
    saved = {each.best.session_id for each in counted if each.best.finished}
    dated = []
    for line in lines:
        error = parsed(ErrorRow, line)
        if error and error.cause == INTERRUPTED.cause and error.session_id in saved:
            continue  # an earlier merge gave it up, and its shard has finished it since
        if error and (folder := folders.get((error.key, error.session_id))):
            kept = folder.relative_to(run.path).as_posix()
            line = line if kept == error.folder else json.dumps(json.loads(line) | {"folder": kept})
        dated.append((error.started_at if error else "", line))
    return [line for _, line in sorted(dated, key=lambda pair: pair[0])]


def _interrupted(each: Placed) -> ErrorRow:
    assert each.best.attempt
    return ErrorRow(
        **each.best.attempt.model_dump(include=set(Attempt.model_fields)),
        during="session",
        cause=INTERRUPTED.cause,
        error=INTERRUPTED.message,
        folder="",
    )


def _foreign_rows(runs: Sequence[Contents]) -> tuple[list[str], list[str]]:
    """Those that count, and those of a trial that an earlier run has other rows for."""
    counting: dict[object, list[str]] = {}
    for run in runs:
        own = defaultdict(list)
        for line in run.foreign:
            fields = json.loads(line)
            trial = [fields.get(name) for name in ("task", "seed", "trial", "harness", "model")]
            own[repr(trial) if "trial" in fields else _meaning(line)].append(line)
        counting |= {trial: lines for trial, lines in own.items() if trial not in counting}
    kept = [line for lines in counting.values() for line in lines]
    known = set(map(_meaning, kept))
    every = _union(([*run.foreign, *run.foreign_duplicates] for run in runs), _meaning)
    return kept, [line for line in every if _meaning(line) not in known]


def _add_unreadable(run: RunFolder, runs: Sequence[Contents]) -> None:
    if lines := dict.fromkeys(line for each in runs for line in each.unreadable):
        draft = run.unreadable.with_name(f".{run.unreadable.name}")
        draft.write_bytes(b"".join(line + b"\n" for line in lines))
        draft.replace(run.unreadable)


def _write(path: Path, lines: Sequence[str]) -> None:
    if lines or path.exists():
        write_whole(path, "".join(f"{line}\n" for line in lines))


def _notices(run: RunFolder, attempts: Sequence[Placed], rows: Sequence[Row]) -> Iterator[str]:
    for each in attempts:
        name, source = trial_name(each.best.key), each.best.folder
        if each.aside == "duplicate":
            kept = each.folder.name if each.folder else DUPLICATES
            yield f"{name} ran twice. The first to start counts, and the other is kept in {kept}"
        if source and not source.is_relative_to(run.path) and (source / LIVE).exists():
            yield (
                f"{name} was cut short, and its project is still on its shard's machine. "
                "Repeating that shard's command there may save the session"
            )
    for setting in _SETTINGS:
        if len(values := {str(getattr(row, setting)) for row in rows}) > 1:
            yield f"The rows differ in {setting}: {', '.join(sorted(values))}"
