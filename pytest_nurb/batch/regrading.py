"""Grading stored trials again, into files beside the originals."""

import contextlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal

from pytest_nurb.batch.changes import changes
from pytest_nurb.batch.missing_files import check_nothing_lost
from pytest_nurb.batch.revision import revision
from pytest_nurb.errors import BadInput
from pytest_nurb.files import digest
from pytest_nurb.grading.grade import WITNESSES, Grade, Record
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.other_builder import OtherBuilderPool
from pytest_nurb.grading.progress import work_through
from pytest_nurb.grading.snapshot import Snapshot, own_texts
from pytest_nurb.runs.exclusive import exclusive
from pytest_nurb.runs.finding import REGRADED
from pytest_nurb.runs.journal import Journal, Line, write_lines
from pytest_nurb.runs.stored import NotRegradable, StoredRow, StoredRun, StoredTrial
from pytest_nurb.runs.variant import varied
from pytest_nurb.runtime.other_nurb import OtherNurb
from pytest_nurb.task import Instance, Task

SCHEMA_VERSION = 1
NOT_REGRADED = "not_regraded.jsonl"
_REPLACED = (
    "status",
    "built",
    "score",
    "stages",
    "error",
    "benchmark_version",
    "benchmark_revision",
)


class Skipped(Record):
    """A line of not_regraded.jsonl. It has no score."""

    schema_version: int = SCHEMA_VERSION
    status: Literal["not_regradable", "error"]
    task: str | None = None
    seed: int | None = None
    trial: int | None = None
    reason: str


@dataclass(frozen=True)
class Change:
    trial: StoredTrial
    verdict: str
    reasons: list[str]


@dataclass(frozen=True)
class _Job:
    owner: "Regrading"
    trial: StoredTrial
    instance: Instance
    candidate: Path
    inputs: str
    """A digest of the row, its files and today's grader."""

    def __str__(self) -> str:
        return str(self.trial)


class Regrading:
    """One run's share of the work."""

    def __init__(self, run: StoredRun, tasks: Mapping[str, Task[Any]]) -> None:
        self.run = run
        self.skipped = [Skipped(status="error", reason=each) for each in run.unreadable]
        self._journal = Journal(run.path / REGRADED, lambda line: line["regrade"]["inputs"])
        self._jobs: list[_Job] = []
        for trial in run.trials:
            try:
                self._jobs.append(self._plan(trial, tasks))
            except (NotRegradable, BadInput, OSError) as reason:
                self._skip(trial, "not_regradable", reason)
        self.to_do = [job for job in self._jobs if job.inputs not in self._journal.lines]
        self.resumed = len(self._jobs) - len(self.to_do)

    @property
    def rows(self) -> list[Line]:
        return list(self._journal.lines.values())

    def changed(self) -> list[Change]:
        done = ((job, self._journal.lines.get(job.inputs)) for job in self._jobs)
        return [
            Change(job.trial, StoredRow.model_validate(line).verdict, line["regrade"]["changes"])
            for job, line in done
            if line and line["regrade"]["changes"]
        ]

    def save(self) -> None:
        self._journal.keep(job.inputs for job in self._jobs)
        self.skipped.sort(key=lambda each: (each.task or "", each.seed or 0, each.trial or 0))
        if self.skipped:
            write_lines(self.run.path / NOT_REGRADED, (each.model_dump() for each in self.skipped))
        else:
            (self.run.path / NOT_REGRADED).unlink(missing_ok=True)

    def grade(self, job: _Job, grader: Grader | OtherBuilderPool) -> str:
        try:
            with Snapshot.of(job.instance, job.candidate).temporary() as project:
                grade = grader.grade(job.instance, project)
                texts = own_texts(job.instance, project)
            check_nothing_lost(job.trial.row, grade, job.instance, texts)
        except NotRegradable as reason:
            self._skip(job.trial, "not_regradable", reason)
            return "not regradable"
        except Exception as error:  # an error, never a score, and no reason to stop the others
            self._skip(job.trial, "error", error)
            return "error"
        self._journal.add(_regraded(job, grade))
        return f"{grade.status} {grade.score:.3f}"

    def _plan(self, trial: StoredTrial, tasks: Mapping[str, Task[Any]]) -> _Job:
        instance = trial.instance(tasks)
        if (label := trial.row.nurb_requirement) and not OtherNurb(label).cached:
            raise NotRegradable(
                f"it was written for {label}, which this machine lacks. To install that, run "
                "pytest with --harness reference --plan and the run's --nurb"
            )
        candidate = trial.source(instance)
        files = Snapshot.of(instance, candidate).digest()
        today = _revision(instance, trial.row), version("pytest-nurb")
        return _Job(
            self, trial, instance, candidate, digest(json.dumps(trial.fields), files, *today)
        )

    def _skip(
        self, trial: StoredTrial, status: Literal["not_regradable", "error"], reason: Exception
    ) -> None:
        task, seed, number = trial.row.key
        self.skipped.append(
            Skipped(status=status, task=task, seed=seed, trial=number, reason=str(reason))
        )


def regrade_runs(
    runs: Sequence[StoredRun], tasks: Mapping[str, Task[Any]], workers: int | None
) -> list[Regrading]:
    with contextlib.ExitStack() as stack:
        for run in runs:
            stack.enter_context(exclusive(run.path, "regrade"))
        regradings = [Regrading(run, tasks) for run in runs]
        for each in regradings:
            each.save()
            stack.callback(each.save)
        jobs = [job for each in regradings for job in each.to_do]
        # One nurb at a time, since each has kernels of its own.
        for label in dict.fromkeys(job.trial.row.nurb_requirement for job in jobs):
            _grade_all([job for job in jobs if job.trial.row.nurb_requirement == label], workers)
    return regradings


def _grade_all(jobs: Sequence[_Job], workers: int | None) -> None:
    """They were all written for one nurb."""
    if label := jobs[0].trial.row.nurb_requirement:
        with contextlib.closing(OtherBuilderPool(OtherNurb(label))) as other:
            work_through(jobs, lambda job, _: job.owner.grade(job, other), 1)
    else:
        work_through(jobs, lambda job, grader: job.owner.grade(job, grader), workers)


def _revision(instance: Instance, row: StoredRow) -> str:
    return varied(revision(instance, row.harness), row.skill, row.nurb_requirement)


def _regraded(job: _Job, grade: Grade) -> Line:
    was, fields = job.trial.row, job.trial.fields
    row = fields | grade.model_dump(mode="json", exclude=WITNESSES)
    row["stages"] = (was.stages or {}) | row["stages"]
    # A published row's own revision is all that tells which words its agent saw.
    seen = (str(fields.get(name)) for name in ("benchmark_version", "benchmark_revision"))
    row["session_revision"] = fields.get("session_revision") or f"published-{digest(*seen)}"
    row["benchmark_version"] = version("pytest-nurb")
    row["benchmark_revision"] = _revision(job.instance, was)
    row["regrade"] = {
        "schema_version": SCHEMA_VERSION,
        "at": datetime.now(UTC).isoformat(timespec="seconds"),
        "inputs": job.inputs,
        "was": {name: fields[name] for name in _REPLACED if name in fields},
        "changes": changes(was, grade),
        "same_words": job.trial.saw(job.instance),
    }
    return row
