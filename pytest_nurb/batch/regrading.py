"""Grading stored trials again, into files beside the originals."""

import contextlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from pytest_nurb.batch.changes import changes
from pytest_nurb.batch.flags import flags_today
from pytest_nurb.batch.missing_files import check_nothing_lost
from pytest_nurb.errors import BadInput
from pytest_nurb.files import digest
from pytest_nurb.grading.grade import WITNESSES, Grade, Record
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.loop import work_through
from pytest_nurb.grading.project import Project
from pytest_nurb.grading.staleness import Inputs
from pytest_nurb.grading.worker import Worker
from pytest_nurb.runs.exclusive import exclusive
from pytest_nurb.runs.journal import Journal, write_lines
from pytest_nurb.runs.layout import ERRORS, NOT_REGRADED, REGRADED, Key
from pytest_nurb.runs.lines import Line, read_lines
from pytest_nurb.runs.reader import StoredRun
from pytest_nurb.runs.revisions import benchmark_revision, libraries
from pytest_nurb.runs.rows import Flag
from pytest_nurb.runs.stored_trial import NotRegradable, StoredTrial
from pytest_nurb.runtime.other_nurb import OtherNurb
from pytest_nurb.task import Instance, Task

SCHEMA_VERSION = 1
Status = Literal["not_regradable", "error"]
_ONLY_IF_GATED = ("gate_reason", "missing_measurement")
_ONLY_AT_TIMES = (*_ONLY_IF_GATED, "unrepeatable")
_REPLACED = (
    *("status", "built", "score", "reward", "stages", "error", *_ONLY_IF_GATED),
    *("benchmark_version", "benchmark_revision"),
)


class Skipped(Record):
    """A line of not_regraded.jsonl. It has no score."""

    schema_version: int = SCHEMA_VERSION
    status: Status
    task: str | None = None
    seed: int | None = None
    level: int | None = Field(default=None, exclude_if=lambda level: level is None)
    trial: int | None = None
    reason: str

    @property
    def key(self) -> Key | None:
        """None for a line that is no trial's."""
        return Key(self.task, self.seed or 0, self.trial or 0, self.level) if self.task else None


@dataclass(frozen=True)
class Change:
    trial: StoredTrial
    verdict: str
    reasons: list[str]


@dataclass(frozen=True)
class _Job:
    owner: "Regrading"
    trial: StoredTrial
    tasks: Mapping[str, Task[Any]]
    project: Project
    revision: str
    inputs: str
    """A digest of the row, its files and today's grader."""
    flags: list[Flag]

    def __str__(self) -> str:
        return str(self.trial)

    @property
    def instance(self) -> Instance:
        return self.trial.instance(self.tasks)

    def grade(self, worker: Worker) -> str:
        was = self.trial.session
        grade = worker.grade(self.instance, self.project, was.nurb_requirement)
        check_nothing_lost(was, grade, self.instance, self.project.own_texts(self.instance))
        self.owner.journal.add(_regraded(self, grade))
        return grade.remark

    def fail(self, error: Exception) -> str:
        status: Status = "not_regradable" if isinstance(error, NotRegradable) else "error"
        self.owner.skip(self.trial.session.key, status, str(error))
        return status.replace("_", " ")


class Regrading:
    """One run's share of the work."""

    def __init__(self, run: StoredRun, tasks: Mapping[str, Task[Any]], folder: Path) -> None:
        """Its files go into `folder`."""
        self.run, self.folder = run, folder
        self.skipped = [
            Skipped(status="error", reason=each.at(each.file.relative_to(run.path)))
            for each in run.problems
        ]
        lost = {line.record.key for line in run.errors if line.file.name != ERRORS}
        for key in lost - {trial.session.key for trial in run.trials}:
            self.skip(key, "not_regradable", "its session ended in an error")
        earlier = [each.fields for each in read_lines(folder / REGRADED) if isinstance(each, Line)]
        self.journal = Journal(folder / REGRADED, lambda line: line["regrade"]["inputs"], earlier)
        self._releases = {str(line.get("benchmark_version")) for line in earlier}
        self._jobs: list[_Job] = []
        for trial in run.trials:
            try:
                self._jobs.append(self._plan(trial, tasks))
            except (NotRegradable, BadInput, OSError) as reason:
                self.skip(trial.session.key, "not_regradable", str(reason))
        self.to_do = [job for job in self._jobs if job.inputs not in self.journal.lines]
        self.resumed = len(self._jobs) - len(self.to_do)

    def changed(self) -> list[Change]:
        done = ((job, self.journal.lines.get(job.inputs)) for job in self._jobs)
        return [
            Change(job.trial, Grade.model_validate(line).verdict, line["regrade"]["changes"])
            for job, line in done
            if line and line["regrade"]["changes"]
        ]

    def skip(self, key: Key, status: Status, reason: str) -> None:
        self.skipped.append(Skipped(status=status, **key._asdict(), reason=reason))

    def save(self) -> None:
        self.journal.keep(job.inputs for job in self._jobs)
        self.skipped.sort(key=lambda each: each.key or Key("", 0, 0))
        if self.skipped:
            write_lines(self.folder / NOT_REGRADED, (each.model_dump() for each in self.skipped))
        else:
            (self.folder / NOT_REGRADED).unlink(missing_ok=True)

    def _plan(self, trial: StoredTrial, tasks: Mapping[str, Task[Any]]) -> _Job:
        instance, was = trial.instance(tasks), trial.session
        if (label := was.nurb_requirement) and not OtherNurb(label).cached:
            raise NotRegradable(
                f"it was written for {label}, which this machine lacks. To install that, run "
                "pytest with --harness reference --plan and the run's --nurb"
            )
        project = Project.read(instance, trial.source(instance))
        today = Inputs.of(project, benchmark_revision(instance, was.harness, was.skill, label))
        # The digest names the release that regraded the row, but another release's will do.
        flags = flags_today(trial, instance)
        signed = partial(digest, json.dumps(_with_flags(trial, flags)), today.files, today.revision)
        standing = (key for key in map(signed, self._releases) if key in self.journal.lines)
        inputs = next(standing, signed(_release()))
        return _Job(self, trial, tasks, project, today.revision, inputs, flags)


def regrade_runs(
    runs: Sequence[StoredRun],
    tasks: Mapping[str, Task[Any]],
    grader: Grader,
    into: Callable[[StoredRun], Path] = lambda run: run.path,
) -> list[Regrading]:
    with contextlib.ExitStack() as stack:
        for run in runs:
            stack.enter_context(exclusive(into(run), "regrade"))
        regradings = [Regrading(run, tasks, into(run)) for run in runs]
        for each in regradings:
            each.save()
            stack.callback(each.save)
        jobs = [job for each in regradings for job in each.to_do]
        # A worker keeps one other nurb warm at a time.
        jobs.sort(key=lambda job: job.trial.session.nurb_requirement or "")
        work_through(grader, jobs, _Job.grade, _Job.fail)
    return regradings


@cache
def _release() -> str:
    return version("pytest-nurb")


def _with_flags(trial: StoredTrial, flags: list[Flag]) -> dict[str, Any]:
    if flags == (trial.session.flags or []):
        return trial.line.fields
    return trial.line.fields | {"flags": [flag.model_dump() for flag in flags]}


def _flag_changes(was: list[Flag], now: list[Flag]) -> list[str]:
    before, after = ({flag.kind for flag in flags} for flags in (was, now))
    added = [f"flagged {flag.kind}: {flag.evidence}" for flag in now if flag.kind not in before]
    return added + [
        f"no longer flagged {kind}: it found nothing" for kind in sorted(before - after)
    ]


def _regraded(job: _Job, grade: Grade) -> dict[str, Any]:
    fields, was = _with_flags(job.trial, job.flags), job.trial.session
    kept = {name: value for name, value in fields.items() if name not in _ONLY_AT_TIMES}
    row = kept | grade.model_dump(mode="json", exclude=WITNESSES)
    row["stages"] = (fields.get("stages") or {}) | row["stages"]
    # A published row's own revision is all that tells which words its agent saw.
    seen = (str(fields.get(name)) for name in ("benchmark_version", "benchmark_revision"))
    row["session_revision"] = fields.get("session_revision") or f"published-{digest(*seen)}"
    row["benchmark_version"], row["benchmark_revision"] = _release(), job.revision
    row["libraries"] = libraries()
    row["regrade"] = {
        "schema_version": SCHEMA_VERSION,
        "at": datetime.now(UTC).isoformat(timespec="seconds"),
        "inputs": job.inputs,
        "was": {name: fields[name] for name in _REPLACED if name in fields},
        "changes": [*changes(was, grade), *_flag_changes(was.flags or [], job.flags)],
        "same_words": job.trial.saw(job.instance),
    }
    return row
