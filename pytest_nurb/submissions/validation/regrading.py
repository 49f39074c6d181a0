"""Grading a submission's parts again, and telling an outdated grade from a forged one."""

import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.grading.grade import GateReason, Grade
from pytest_nurb.grading.grader import Grader, default_workers
from pytest_nurb.grading.loop import work_through
from pytest_nurb.grading.project import Project
from pytest_nurb.grading.worker import Worker
from pytest_nurb.runs.lines import Line
from pytest_nurb.runs.revisions import benchmark_revision
from pytest_nurb.runs.rows import Row
from pytest_nurb.runtime.environment import ensure_runtime
from pytest_nurb.submissions.findings import Finding, Validation
from pytest_nurb.submissions.validation import grader_detection
from pytest_nurb.task import Instance

_PATIENCE_S = 300
_REPEAT = (
    "Update pytest-nurb, repeat the run's pytest command, and submit again. That regrades "
    "at no cost. If the instruction has changed since, it says so, and a new run is needed"
)
# Margins are measured, and their last digits may differ between machines.
_SAME_REWARD = 0.01
# Whether a build passes one of these depends on the machine, or on files that are not submitted.
_LIMITS: tuple[GateReason, ...] = ("timed_out", "memory_limit", "project_too_large")


@dataclass(frozen=True)
class SubmittedPart:
    """A row, and the files that should earn it."""

    line: Line[Row]
    instance: Instance
    project: Project
    """Only the files that are searched for grader detection, so that no other can run."""

    def __str__(self) -> str:
        return self.line.record.key.folder

    @property
    def is_current(self) -> bool:
        row = self.line.record
        today = benchmark_revision(self.instance, row.harness, row.skill, row.nurb_requirement)
        return row.benchmark_revision == today

    def finding(self, message: str) -> Finding:
        return Finding.at(self.line, f"{self}: {message}")


def regrade(parts: Sequence[SubmittedPart], workers: int | None, result: Validation) -> None:
    def work(part: SubmittedPart, worker: Worker) -> str:
        _compare(part, grade := worker.grade(part.instance, part.project), result)
        return grade.verdict

    def failed(part: SubmittedPart, error: Exception) -> str:
        result.errors.append(part.finding(f"could not be regraded: {error}"))
        return "error"

    with Grader(workers or default_workers()) as grader:
        to_build = []
        for part, found in zip(parts, _detections(parts), strict=True):
            if found:
                # A draft that was cut off may hold anything, and a 0 has gained nothing by it.
                (result.findings if part.line.record.built else result.notes).extend(found)
            elif part.instance.part_path in part.project.files:
                to_build.append(part)
            else:  # with nothing to build, it needs no runtime
                _compare(part, grader.grade(part.instance, part.project), result)
        work_through(grader, to_build, work, failed)


def _compare(part: SubmittedPart, grade: Grade, result: Validation) -> None:
    row = part.line.record
    if not (differences := _differences(row, grade, "regrades to")):
        return
    differences += f" ({grade.error})" if grade.error else ""
    if not row.built and row.gate_reason in _LIMITS:
        result.notes.append(part.finding(f"its 0 stands ({row.error}), though {differences}"))
    elif part.is_current or contradiction(row):
        result.findings.append(part.finding(f"not this part's grade: {differences}"))
    else:
        outdated = f"outdated: it names another revision ({row.benchmark_revision})"
        remedy = "Import the published run again" if row.imported_from else _REPEAT
        result.findings.append(part.finding(f"{outdated}, and {differences}. {remedy}"))


def contradiction(row: Row) -> str | None:
    """No release's grader writes a row whose figures do not follow from its own checks."""
    checks = [check for check in row.checks if check.stage != "gate"]
    try:
        implied = Grade.scored(checks, None, row.mended) if row.built else Grade.gated("")
    except ZeroDivisionError:
        return "it is built, and has no dimension or flex checks"
    return _differences(row, implied, "by its own checks is")


def _differences(row: Row, grade: Grade, how: str) -> str:
    claimed, found = _figures(row), _figures(grade)
    wrong = [name for name in claimed if claimed[name] != found[name]]
    if row.reward is not None and abs(row.reward - (grade.reward or 0)) > _SAME_REWARD:
        claimed["reward"], found["reward"] = row.reward, grade.reward
        wrong.append("reward")
    return "; ".join(f"{name} is {claimed[name]} and {how} {found[name]}" for name in wrong)


def _figures(grade: Grade) -> dict[str, object]:
    stages = grade.stages.model_dump(include={"lint", "dims", "flex"})
    return {"status": grade.status, "built": grade.built, "score": grade.score, **stages}


def _detections(parts: Sequence[SubmittedPart]) -> list[list[Finding]]:
    """For each part, where it could tell the grader from `nurb`."""
    sources = [
        [str(file) for name, file in part.project.files.items() if name.endswith(".py")]
        for part in parts
    ]
    if not any(sources):
        return [[] for _ in parts]
    python = [str(ensure_runtime().python), "-I", "-S", "-B", "-W", "ignore"]
    try:
        found = subprocess.check_output(
            [*python, grader_detection.__file__],
            input=json.dumps(sources),
            text=True,
            timeout=_PATIENCE_S,
        )
    except subprocess.SubprocessError as error:
        raise MeasurementFailed(f"could not read the parts' source: {error}") from error
    return [
        [Finding(Path(file), f"could detect the grader: it {what}", n) for file, n, what in each]
        for each in json.loads(found)
    ]
