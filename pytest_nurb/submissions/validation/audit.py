"""Everything about one submission that can be checked without running its parts."""

import os
import re
import stat
from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

from pytest_nurb.counts import counted, first_few
from pytest_nurb.errors import BadInput
from pytest_nurb.grading.project import Project
from pytest_nurb.harness.core.registry import installed_harness, role_of
from pytest_nurb.runs import layout
from pytest_nurb.runs.layout import INSTRUCTION, PROJECT, TRANSCRIPT
from pytest_nurb.runs.lines import Line
from pytest_nurb.runs.reader import StoredRun, read_run
from pytest_nurb.runs.rows import SCHEMA_VERSION, Row
from pytest_nurb.runtime.protocol import MB
from pytest_nurb.submissions import contents, manifest
from pytest_nurb.submissions.duplicates import Neighbours
from pytest_nurb.submissions.findings import Finding, damage
from pytest_nurb.submissions.gaps import gaps, lasting_gaps, repeats
from pytest_nurb.submissions.project_files import graded_files, submitted_files
from pytest_nurb.submissions.redact.sanitizer import Sanitizer
from pytest_nurb.submissions.validation.regrading import SubmittedPart, contradiction
from pytest_nurb.submissions.validation.retries import Retries
from pytest_nurb.task import Task
from pytest_nurb.task.prompt import prompt
from pytest_nurb.task.selection import stated_instance
from pytest_nurb.trial.answer_key import scan

_LEAKS_SHOWN = 10
_IMPORTED = "was imported: its agents saw other words, and nothing shows which attempts were kept"


class Audit:
    def __init__(
        self, folder: Path, tasks: Mapping[str, Task[Any]], any_harness: bool, others: Neighbours
    ) -> None:
        self._others = others
        self.folder, self._tasks, self._any_harness = folder, tasks, any_harness
        self.notes: list[Finding] = []
        self.parts: list[SubmittedPart] = []
        self._sizes: dict[str, int] = {}
        self._expected = {layout.SUBMISSION, layout.RESULTS, layout.ERRORS}
        # Nothing more is read where a link or a vast file could be what is read.
        self.findings = list(self._list_files()) or list(self._check(read_run(folder)))

    def _list_files(self) -> Iterator[Finding]:
        if self.folder.is_symlink():
            yield Finding(self.folder, "is a link")
            return
        total = 0
        for parent, folders, files in os.walk(self.folder):
            for path in (Path(parent, name) for name in sorted([*folders, *files])):
                about = path.lstat()
                if stat.S_ISREG(about.st_mode):
                    self._sizes[path.relative_to(self.folder).as_posix()] = about.st_size
                    total += about.st_size
                    if about.st_size > contents.MAX_FILE_MB * MB:
                        yield Finding(path, f"is over the limit of {contents.MAX_FILE_MB} MB")
                elif not stat.S_ISDIR(about.st_mode):
                    yield Finding(path, "is a link or a special file")
            if contents.is_too_much(len(self._sizes), total):
                yield Finding(self.folder, f"is over the limit of {contents.TOTAL_LIMIT}")
                return

    def _check(self, run: StoredRun) -> Iterator[Finding]:
        if contents.is_published(run):
            instead = "What that writes takes this folder's place"
            yield Finding(self.folder, f"{contents.how_to_import(self.folder)}. {instead}")
            return
        # Its runner kept no record of retries, and its trials cannot be completed now.
        imported = any(row.imported_from for row in run.rows)
        yield from [*damage(run), *manifest.mismatches(run)]
        if imported:
            self.notes += [Finding(self.folder, _IMPORTED), *lasting_gaps(run)]
        yield from repeats(run) if imported else gaps(run)
        for each in (*run.lines, *run.errors):
            if misfit := contents.misfit(each):
                yield Finding.at(each, misfit)
        for line in run.lines:
            faults = [*_impossible(line.record), *self._not_a_model(line.record), *self._part(line)]
            yield from (Finding.at(line, fault) for fault in faults)
        if not imported:
            retries = Retries(run)
            self.notes += retries.notes
            yield from retries.findings
        yield from [*self._others.copied_sessions(run), *self._strays(run), *self._leaks()]
        self.notes += [Finding(self.folder / layout.RESULTS, each) for each in _exposure(run)]
        if run.rows and (absent := ", ".join(self._absent(run))):
            self.notes.append(Finding(self.folder / layout.RESULTS, f"has no trial of {absent}"))

    def _absent(self, run: StoredRun) -> Iterator[str]:
        """The core tasks that it leaves out, and the levels of the tasks that it has."""
        for name, task in sorted(self._tasks.items()):
            if has := {row.level for row in run.rows if row.task == name}:
                yield from (f"{name} level {n}" for n in task.every_level if n and n not in has)
            elif task.suite == "core":
                yield name

    def _not_a_model(self, row: Row) -> Iterator[str]:
        if (row.skill or row.nurb_requirement) and not self._any_harness:
            yield "it was run with --skill or --nurb, and only the pinned ones are ranked"
        if not (kind := installed_harness(row.harness)):
            yield f"unknown harness {row.harness!r}"
        elif not kind.has_events:
            if not self._any_harness:
                yield f"nothing shows that a model made a `{row.harness}` row, so it is not ranked"
        elif f"{row.key.folder}/{TRANSCRIPT}" in self._sizes:
            trial = self.folder / row.key.folder
            trace, file = kind.stored_trace(trial), trial / TRANSCRIPT
            # Some CLIs print nothing of a model that only thinks, until the cap.
            thinking = row.censored and not row.built
            if not (trace.answered or trace.ending in ("finished", "ran_out") or thinking):
                yield f"its transcript is not that of a {row.harness} session"
            carried = {flag.kind for flag in row.flags or ()}
            self.notes += [Finding(file, f"flagged as {kind}") for kind in sorted(carried)]
            # Searched again, in case a flag was taken off. That would raise a pass's score.
            for flag in scan(file, trace, row.session_id, []):
                if flag.kind not in carried:
                    said = f"should be flagged as {flag.kind}, and its row is not"
                    self.notes.append(Finding(file, f"{said}: {flag.evidence}"))

    def _part(self, line: Line[Row]) -> Iterator[str]:
        """Sets the row's part down for a regrade, or says why it cannot have one."""
        row, trial = line.record, line.record.key.folder
        if row.task not in self._tasks:
            yield f"unknown task {row.task!r}. Give its folder with --task"
            return
        if row.trial < 1 or not layout.parse_folder(trial):
            yield f"{trial} is no trial"
            return
        project = self.folder / trial / PROJECT
        try:
            instance = stated_instance(self._tasks[row.task], row.seed, row.level)
            kept, graded = submitted_files(instance, project), graded_files(instance, project)
        except BadInput as error:
            yield str(error)
            return
        self._expected.update(f"{trial}/{PROJECT}/{name}" for name in kept)
        self.parts.append(part := SubmittedPart(line, instance, Project.of_names(project, graded)))
        if row.imported_from:
            return
        if (given := f"{trial}/{INSTRUCTION}") not in self._sizes:
            yield f"{trial} has no {INSTRUCTION}"
        elif (self.folder / given).read_text("utf-8-sig", "replace") != prompt(instance):
            if part.is_current:
                yield f"{given} is not what its revision gives an agent"
            else:
                self.notes.append(part.finding("its agent was given other words than today's"))

    def _strays(self, run: StoredRun) -> Iterator[Finding]:
        self._expected.update(*map(contents.attempt_files, run.folders))
        # Where a row is at fault, that is the finding, and not each file of its project.
        regraded = {part.line.record.key for part in self.parts}
        at_fault = (each for each in run.folders if not (each.aside or each.key in regraded))
        excused = tuple(f"{folder.name}/{PROJECT}/" for folder in at_fault)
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


def _exposure(run: StoredRun) -> Iterator[str]:
    """What a reviewer should weigh: the answers are public, and these agents could get at them."""
    models = [row for row in run.rows if role_of(row.harness) == "model" and not row.imported_from]
    if unconfined := [row for row in models if row.isolation in ("none", "light")]:
        yield f"{counted(unconfined, 'session')} had their user's files and network"
    if hosts := sorted({host for row in models for host in row.allowed_hosts or ()}):
        yield f"its agent was allowed to reach {', '.join(first_few(hosts, 10))}"


def _unstated(row: Row) -> Iterator[str]:
    if not re.fullmatch(r"[0-9a-f]{32}", row.session_id):
        yield "session_id is not 32 hexadecimal digits"
    try:
        datetime.fromisoformat(row.started_at)
    except ValueError:
        yield "started_at is no time"
    if row.harness_s is None or row.timeout_s is None:
        yield "harness_s and timeout_s must be numbers"
    if any("evidence" not in flag.model_fields_set for flag in row.flags or ()):
        yield "a flag has no evidence"


def _impossible(row: Row) -> Iterator[str]:
    """What fits the schema, and still could not come from a run."""
    if row.schema_version > SCHEMA_VERSION:
        yield "was written by a later release. Update pytest-nurb"
    if not row.imported_from:
        yield from _unstated(row)
    elif not row.regrade or row.regrade.same_words:
        yield "an imported row must say, in regrade, that its agent saw other words"
    if row.ending and row.censored != (row.ending == "capped"):
        yield f"censored is {row.censored}, and its ending is {row.ending}"
    if wrong := contradiction(row):
        yield wrong
