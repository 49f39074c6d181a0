"""Everything about one submission that can be checked without running its parts."""

import hashlib
import json
import math
import os
import re
import stat
from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from pytest_nurb.errors import BadInput
from pytest_nurb.harness import find_harness, harness_names
from pytest_nurb.harness._supervisor import TRANSCRIPT
from pytest_nurb.runs.finding import ERRORS, RESULTS
from pytest_nurb.runs.rows import SCHEMA_VERSION, ErrorRow, Row
from pytest_nurb.runs.store import load
from pytest_nurb.runtime.protocol import MB
from pytest_nurb.submissions import layout
from pytest_nurb.submissions.completeness import gaps
from pytest_nurb.submissions.layout import (
    INSTRUCTION,
    MANIFEST,
    Finding,
    Lines,
    Manifest,
    folder_of,
    is_aside,
    not_valid,
    trial_folders,
)
from pytest_nurb.submissions.neighbours import sessions_submitted, submissions_in
from pytest_nurb.submissions.project_files import graded_files, submitted_files
from pytest_nurb.submissions.redact.sanitizer import Sanitizer
from pytest_nurb.submissions.regrading import Claim, contradiction
from pytest_nurb.submissions.retries import Retries, account_of
from pytest_nurb.task import Task
from pytest_nurb.trial.answer_key import scan
from pytest_nurb.trial.workspace import prompt

_LEAKS_SHOWN = 10
# Two sessions that end at once can print the same few lines.
_DISTINCTIVE_BYTES = 2048


class Audit:
    def __init__(self, folder: Path, tasks: Mapping[str, Task[Any]], any_harness: bool) -> None:
        self.folder, self._tasks, self._any_harness = folder, tasks, any_harness
        self.notes: list[Finding] = []
        self.claims: list[Claim] = []
        self._sizes: dict[str, int] = {}
        self._expected = {MANIFEST, RESULTS, ERRORS}
        # Nothing more is read where a link or a vast file could be what is read.
        self.findings = list(self._list_files())
        if not self.findings:
            self._trials = trial_folders(folder)
            self.findings = list(self._check())

    def _list_files(self) -> Iterator[Finding]:
        if self.folder.is_symlink():
            yield Finding(self.folder, "is a link")
            return
        for parent, folders, files in os.walk(self.folder):
            for path in (Path(parent, name) for name in sorted([*folders, *files])):
                about = path.lstat()
                if stat.S_ISREG(about.st_mode):
                    self._sizes[path.relative_to(self.folder).as_posix()] = about.st_size
                    if about.st_size > layout.MAX_FILE_MB * MB:
                        yield Finding(path, f"is larger than the limit of {layout.MAX_FILE_MB} MB")
                elif not stat.S_ISDIR(about.st_mode):
                    yield Finding(path, "is a link or a special file")
            files_over = len(self._sizes) > layout.MAX_FILES
            if files_over or sum(self._sizes.values()) > layout.MAX_TOTAL_MB * MB:
                limit = f"{layout.MAX_TOTAL_MB} MB and {layout.MAX_FILES} files"
                yield Finding(self.folder, f"is past the limit of {limit}")
                return

    def _check(self) -> Iterator[Finding]:
        rows = Lines.read(Row, self.folder / RESULTS)
        errors = Lines.read(ErrorRow, self.folder / ERRORS)
        yield from [*rows.unreadable, *errors.unreadable]
        if not rows.records:
            yield Finding(rows.file, "has no row")
        yield from self._against_manifest(rows, errors)
        for line, row in rows.records.items():
            faults = [*_impossible(row), *self._not_a_model(row), *self._claim(line, row)]
            yield from (Finding(rows.file, fault, line) for fault in faults)
        yield from gaps(self.folder, rows, errors)
        retries = Retries(self.folder, rows, errors)
        self.notes += retries.notes
        yield from retries.findings
        yield from self._repeats(rows)
        yield from self._strays()
        yield from self._leaks()
        core = {name for name, task in self._tasks.items() if task.suite == "core"}
        if rows.records and (absent := sorted(core - {row.task for row in rows})):
            self.notes.append(Finding(rows.file, f"has no trial of {', '.join(absent)}"))

    def _against_manifest(self, rows: Lines[Row], errors: Lines[ErrorRow]) -> Iterator[Finding]:
        file = self.folder / MANIFEST
        try:
            manifest = load(Manifest, file)
        except ValidationError as error:
            yield Finding(file, not_valid(error))
            return
        except (OSError, UnicodeDecodeError):
            yield Finding(file, "is missing or unreadable. `pytest-nurb submit` writes it")
            return
        if manifest.schema_version > layout.SCHEMA_VERSION:
            yield Finding(file, "was written by a later release. Update pytest-nurb")
            return
        if self.folder.resolve().name != manifest.name:
            yield Finding(self.folder, f"must be called {manifest.name}")
        if not rows.records:
            return
        attempts = [folder for folder in self._trials if is_aside(folder)]
        actual = Manifest.of(list(rows), list(errors), attempts)
        for folder in sorted(manifest.sessions | actual.sessions):
            listed, has = manifest.sessions.get(folder), actual.sessions.get(folder)
            if listed != has:
                said = f"lists {listed or 'no session'} for {folder}, and {RESULTS} has"
                yield Finding(file, f"{said} {has or 'none'}")
        for name in ("harness", "model", "effort", "errors", "attempts"):
            listed, has = (json.dumps(getattr(each, name)) for each in (manifest, actual))
            if listed != has:
                yield Finding(file, f"{name} is {listed}, and the submission has {has}")

    def _not_a_model(self, row: Row) -> Iterator[str]:
        if (row.skill or row.nurb_requirement) and not self._any_harness:
            yield "it was run with --skill or --nurb, and only the pinned ones are ranked"
        if row.harness not in harness_names():
            yield f"unknown harness {row.harness!r}"
        elif not find_harness(row.harness).has_events:
            if not self._any_harness:
                yield f"nothing shows that a model made a `{row.harness}` row, so it is not ranked"
        elif (trial := folder_of(row)) in self._trials:
            yield from self._against_transcript(self.folder / trial, row)

    def _against_transcript(self, trial: Path, row: Row) -> Iterator[str]:
        if not (account := account_of(trial, row)):
            return
        # Some CLIs print nothing of a model that only thinks, until the cap.
        thinking = row.censored and not row.built
        if not (account.answered or account.ending in ("finished", "ran_out") or thinking):
            yield f"its transcript is not that of a {row.harness} session"
        # Searched again, in case a flag was taken off.
        flags = [*(row.flags or ()), *scan(trial / TRANSCRIPT, account.calls, row.session_id, [])]
        self.notes += [Finding(trial / TRANSCRIPT, f"flagged as {flag.kind}") for flag in flags]

    def _claim(self, line: int, row: Row) -> Iterator[str]:
        """Sets the row down for a regrade, or says why it cannot have one."""
        trial = folder_of(row)
        if row.task not in self._tasks:
            yield f"unknown task {row.task!r}"
            return
        if not layout.TRIAL_FOLDER.fullmatch(trial):
            return
        try:
            instance = self._tasks[row.task].instance(row.seed)
            project = self.folder / trial / "project"
            kept, graded = submitted_files(instance, project), graded_files(instance, project)
        except BadInput as error:
            yield str(error)
            return
        self._expected.update(f"{trial}/project/{name}" for name in kept)
        self.claims.append(claim := Claim(self.folder, line, row, instance, graded))
        if (given := f"{trial}/{INSTRUCTION}") not in self._sizes:
            yield f"{trial} has no {INSTRUCTION}"
        elif (self.folder / given).read_text("utf-8-sig", "replace") != prompt(instance):
            if claim.is_current:
                yield f"{given} is not what its revision gives an agent"
            else:
                self.notes.append(claim.finding("its agent was given other words than today's"))

    def _repeats(self, rows: Lines[Row]) -> Iterator[Finding]:
        """A copied session, with its id or with a new one."""
        own = self.folder.resolve()
        earlier = sessions_submitted(own.parent, without=own)
        others = (path for path in submissions_in(own.parent) if path != own)
        sizes = set(self._sizes.values())
        seen = {
            _sha256(file): f"{other.name}/{file.parent.relative_to(other)}"
            for other in others
            for file in other.glob(f"*/seed_*/trial_*/{TRANSCRIPT}")
            if file.lstat().st_size in sizes and file.is_file() and not file.is_symlink()
        }
        for line, row in rows.records.items():
            trial = folder_of(row)
            if row.session_id in earlier:
                said = f"its session is in {earlier[row.session_id].name} already"
                yield Finding(rows.file, said, line)
            elif self._sizes.get(f"{trial}/{TRANSCRIPT}", 0) >= _DISTINCTIVE_BYTES:
                first = seen.setdefault(_sha256(self.folder / trial / TRANSCRIPT), trial)
                if first != trial and account_of(self.folder / trial, row):
                    yield Finding(rows.file, f"its transcript is a copy of {first}'s", line)

    def _strays(self) -> Iterator[Finding]:
        for folder in self._trials:
            names = layout.ATTEMPT_FILES if is_aside(folder) else layout.TRIAL_FILES
            self._expected.update(f"{folder}/{name}" for name in names)
        # Where a row is at fault, that is the finding, and not each file of its project.
        unclaimed = set(self._trials) - {str(claim) for claim in self.claims}
        excused = tuple(f"{folder}/project/" for folder in unclaimed if not is_aside(folder))
        for name in sorted(self._sizes.keys() - self._expected):
            if not name.startswith(excused):
                yield Finding(self.folder / name, "is no part of a submission")

    def _leaks(self) -> Iterator[Finding]:
        for name in self._sizes:
            data = (self.folder / name).read_bytes()
            leaks = Sanitizer().leaks(name, data)
            # Never the text itself: a pull request's log is public.
            for leak in leaks[:_LEAKS_SHOWN]:
                line = data.count(b"\n", 0, leak.start) + 1
                yield Finding(self.folder / name, f"leaks: {leak.kind}", line)
            if len(leaks) > _LEAKS_SHOWN:
                yield Finding(self.folder / name, f"has {len(leaks) - _LEAKS_SHOWN} more leaks")


def _impossible(row: Row) -> Iterator[str]:
    """What fits the schema's types, and still could not come from a run."""
    if row.schema_version > SCHEMA_VERSION:
        yield "was written by a later release. Update pytest-nurb"
    if row.trial < 1 or not layout.TRIAL_FOLDER.fullmatch(folder_of(row)):
        yield f"{folder_of(row)} is no trial"
    if not re.fullmatch(r"[0-9a-f]{32}", row.session_id):
        yield "session_id is not 32 hexadecimal digits"
    try:
        datetime.fromisoformat(row.started_at)
    except ValueError:
        yield "started_at is no time"
    for name, value in {
        "harness_s": row.harness_s,
        "timeout_s": row.timeout_s,
        **row.usage,
    }.items():
        if not 0 <= value < math.inf:
            yield f"{name} is {value}"
    if row.ending and row.censored != (row.ending == "capped"):
        yield f"censored is {row.censored}, and its ending is {row.ending}"
    if wrong := contradiction(row):
        yield wrong


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
