"""Everything that a run's folder holds, read without changing it or following a link."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import ValidationError

from pytest_nurb.batch.regrading import NOT_REGRADED
from pytest_nurb.errors import BadInput
from pytest_nurb.files import digest, walk
from pytest_nurb.grading.grade import WITNESSES, Record
from pytest_nurb.inputs import complaints, read_input
from pytest_nurb.runs.finding import ERRORS, REGRADED, RESULTS
from pytest_nurb.runs.merge.completeness import MERGED, MergeNote
from pytest_nurb.runs.rows import Attempt, ErrorRow, Row
from pytest_nurb.runs.shards import SHARD, Key, ShardNote
from pytest_nurb.runs.store import RunFolder, Stored, is_locked, load, run_label
from pytest_nurb.runs.stored import MAX_MB
from pytest_nurb.runtime.protocol import MB

DUPLICATES = "duplicates.jsonl"
_TRIAL = re.compile(r"([^/]+)/seed_(\d+)/trial_(\d+)(?:_([a-z]+)_\d+)?")
_RECORDS = ("session.json", "row.json", "attempt.json", "error.json")


@dataclass(frozen=True)
class Copy:
    """One attempt at a trial, as one run holds it."""

    key: Key
    session_id: str
    attempt: Attempt | None = None
    folder: Path | None = None
    aside: str | None = None
    """Why it is kept beside its trial, if it is."""
    finished: bool = False
    row: str | None = None
    """Its line of results.jsonl."""
    restored: bool = False
    """Whether that line was missing, and is made from row.json."""
    contents: str | None = None
    """A digest of a folder that does not say whose it is."""


@dataclass
class Contents:
    path: Path
    copies: list[Copy] = field(default_factory=list)
    foreign: list[str] = field(default_factory=list)
    foreign_duplicates: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    unfiled_errors: list[ErrorRow] = field(default_factory=list)
    """Saved in an attempt's folder, and perhaps not yet in errors.jsonl."""
    unreadable: list[bytes] = field(default_factory=list)
    selections: list[ShardNote] = field(default_factory=list)
    others: list[Path] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    @property
    def label(self) -> str | None:
        """What its own records call the run, whatever its folder was renamed to."""
        attempts = [copy.attempt for copy in self.copies if copy.attempt]
        labels = sorted(set(map(_label, attempts)))
        if len(labels) > 1:
            raise BadInput(f"{self.path} mixes the sessions of {' and '.join(labels)}")
        return labels[0] if labels else None


def is_run(folder: Path) -> bool:
    names = (RESULTS, ERRORS, SHARD, MERGED)
    return any(os.path.lexists(folder / n) for n in names) or any(folder.glob("*/seed_*/trial_*"))


def read_contents(path: Path) -> Contents:
    if (path / "submission.json").exists():
        raise BadInput(f"{path} is a submission, which holds only part of a run. Merge the run")
    _refuse_if_running(path)
    run, held = RunFolder(path), Contents(path)
    folders, rows = [], []
    for entry in _entries(path):
        if entry.is_dir() and (trial := _TRIAL.fullmatch(entry.relative_to(path).as_posix())):
            if _visible(entry):
                key = trial[1], int(trial[2]), int(trial[3])
                folders.append(_read_attempt(held, entry, key, trial[4]))
        elif entry in (run.results, path / DUPLICATES):
            for text in _objects(held, entry):
                if row := parsed(Row, text):
                    rows.append(Copy(row.key, row.session_id, row, finished=True, row=text))
                else:
                    (held.foreign if entry == run.results else held.foreign_duplicates).append(text)
        elif entry == run.errors:
            held.errors += _objects(held, entry)
        elif entry == run.unreadable:
            held.unreadable += filter(bytes.strip, _lines(entry))
        elif entry == path / SHARD:
            held.selections.append(_note(ShardNote, entry))
        elif entry == path / MERGED:
            held.selections += _note(MergeNote, entry).selections
        elif entry in (path / REGRADED, path / NOT_REGRADED):
            held.notices.append(f"{entry} is not joined. Regrade the merged run")
        else:
            held.others.append(entry)
    held.copies = _paired(folders, rows)
    return held


def parsed(kind: type[Stored], text: str) -> Stored | None:
    try:
        return kind.model_validate_json(text)
    except ValidationError:
        return None


def contents_digest(path: Path) -> str:
    def stamp(each: Path) -> str:
        if each.is_symlink():
            return str(each.readlink())
        if each.is_dir():
            return ""
        with each.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    paths = sorted(walk(path)) if path.is_dir() else [path]
    return digest(*(f"{each.relative_to(path)}:{stamp(each)}" for each in paths))


def _label(attempt: Attempt) -> str:
    skill, nurb = getattr(attempt, "skill", None), getattr(attempt, "nurb_requirement", None)
    agent = run_label(attempt.harness, attempt.model, attempt.effort)
    names = filter(None, [agent, skill and f"skill-{skill}", nurb])
    return re.sub(r"[^\w.-]", "_", "-".join(map(str, names)))


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith("."))


def _entries(folder: Path) -> Iterator[Path]:
    """Files, and trials' folders as wholes."""
    for path in _visible(folder):
        if path.is_symlink():
            raise BadInput(f"{path} is a link, which merge does not follow. Put a copy there")
        if path.is_dir() and not re.match(r"trial_\d", path.name):
            yield from _entries(path)
        elif path.is_dir() or path.is_file():
            yield path


def _refuse_if_running(run: Path) -> None:
    for lock in run.glob(".locks/*-trial*"):
        if lock.is_file() and not lock.is_symlink() and is_locked(lock):
            raise BadInput(f"{run} is still running {lock.name}. Wait for it")


def _lines(path: Path) -> list[bytes]:
    if path.stat().st_size > MAX_MB * MB:
        raise BadInput(f"{path} is larger than the limit of {MAX_MB} MB")
    return path.read_bytes().splitlines()


def _objects(held: Contents, path: Path) -> Iterator[str]:
    torn = []
    for number, line in enumerate(_lines(path), 1):
        try:
            if text := line.decode("utf-8-sig").strip():
                Record.model_validate_json(text)
                yield text
        except (UnicodeDecodeError, ValidationError):
            held.unreadable.append(line)
            torn.append(str(number))
    if torn:
        where = f"{path}, line {', '.join(torn[:10])}{' and more' * (len(torn) > 10)}"
        held.notices.append(f"{where}, is no JSON object in UTF-8. It is kept in unreadable.txt")


def _note(kind: type[Stored], path: Path) -> Stored:
    try:
        return kind.model_validate_json(read_input(path, MAX_MB))
    except ValidationError as error:
        raise BadInput(f"{path} is damaged: {complaints(error)[0]}") from None


def _record(kind: type[Stored], path: Path) -> Stored | None:
    try:
        return load(kind, path) if path.is_file() and not path.is_symlink() else None
    except (UnicodeDecodeError, ValidationError):
        return None


def _read_attempt(held: Contents, folder: Path, key: Key, aside: str | None) -> Copy:
    attempt = next(filter(None, (_record(Attempt, folder / name) for name in _RECORDS)), None)
    if not attempt:
        contents = digest(str(key), contents_digest(folder))
        return Copy(key, contents, folder=folder, aside=aside, contents=contents)
    row, line = _record(Row, folder / "row.json"), None
    if row and row.session_id == attempt.session_id and aside != "outdated":
        line = json.dumps(row.model_dump(mode="json", exclude=WITNESSES, exclude_unset=True))
    finished = bool(line) or (folder / "session.json").exists()
    if not (finished or aside) and (error := _record(ErrorRow, folder / "error.json")):
        held.unfiled_errors.append(error)
        aside = error.cause if error.cause in ("killed", "interrupted") else "error"
    return Copy(key, attempt.session_id, attempt, folder, aside, finished, line, bool(line))


def _paired(folders: list[Copy], rows: list[Copy]) -> list[Copy]:
    """Each folder with its line, the later of two, and then the lines that have no folder."""
    by_session, by_trial = {(r.key, r.session_id): r for r in rows}, {r.key: r for r in rows}
    copies = []
    for copy in folders:
        nameless = by_trial.get(copy.key) if copy.contents and not copy.aside else None
        if row := by_session.pop((copy.key, (nameless or copy).session_id), None):
            copy = replace(row, folder=copy.folder, aside=copy.aside, contents=copy.contents)
        copies.append(copy)
    return [*copies, *by_session.values()]
