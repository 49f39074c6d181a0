"""Grading a submission's parts again, and telling an outdated grade from a forged one."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pytest_nurb.batch.revision import revision
from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.grading.grade import Grade
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.progress import work_through
from pytest_nurb.runs.finding import RESULTS
from pytest_nurb.runs.rows import Row
from pytest_nurb.runtime.environment import ensure_runtime
from pytest_nurb.submissions import sniffing
from pytest_nurb.submissions.layout import Finding, folder_of
from pytest_nurb.task import Instance

_PATIENCE_S = 300
# Whether a build passes one of these depends on the machine, or on files that are not submitted.
_LIMITS = ("the build timed out", "the build passed the limit", "the project ")


@dataclass(frozen=True)
class Claim:
    """A row, and the files that should earn it."""

    submission: Path
    line: int
    row: Row
    instance: Instance
    files: Sequence[str]

    def __str__(self) -> str:
        return folder_of(self.row)

    @property
    def project(self) -> Path:
        return self.submission / folder_of(self.row) / "project"

    @property
    def has_part(self) -> bool:
        return self.instance.part_path in self.files

    @property
    def sources(self) -> list[str]:
        return [str(self.project / name) for name in self.files if name.endswith(".py")]

    @property
    def is_current(self) -> bool:
        return self.row.benchmark_revision == revision(self.instance, self.row.harness)

    def finding(self, message: str) -> Finding:
        return Finding(self.submission / RESULTS, f"{self}: {message}", self.line)


class Rescoring:
    def __init__(self, claims: Sequence[Claim], workers: int | None) -> None:
        self.findings: list[Finding] = []
        self.notes: list[Finding] = []
        self.errors: list[Finding] = []
        parts, plain = [claim for claim in claims if claim.has_part], []
        with Grader() as idle:  # with no part to build it starts nothing
            for claim in (claim for claim in claims if not claim.has_part):
                self._regrade(claim, idle)
        for claim, sniffs in zip(parts, _sniffs(parts), strict=True):
            # A draft that was cut off may hold anything, and a 0 has gained nothing by it.
            into = self.findings if claim.row.built else self.notes
            for file, line, what in sniffs:
                into.append(Finding(Path(file), f"could detect the grader: it {what}", line))
            plain += [] if sniffs else [claim]
        work_through(plain, self._regrade, workers)

    def _regrade(self, claim: Claim, grader: Grader) -> str:
        try:
            # Only the files that were read for sniffing can run.
            with tempfile.TemporaryDirectory(prefix="nurb-snapshot-") as project:
                for name in claim.files:
                    Path(project, name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(claim.project / name, Path(project, name))
                grade = grader.grade(claim.instance, Path(project))
        except (MeasurementFailed, OSError) as error:
            self.errors.append(claim.finding(f"could not be regraded: {error}"))
            return "error"
        self._compare(claim, grade)
        return f"{grade.status} {grade.score:.3f}"

    def _compare(self, claim: Claim, grade: Grade) -> None:
        row = claim.row
        if not (differences := "; ".join(_differences(row, grade))):
            return
        differences += f" ({grade.error})" if grade.error else ""
        if not row.built and (row.error or "").startswith(_LIMITS):
            self.notes.append(claim.finding(f"its 0 stands ({row.error}), though {differences}"))
        elif claim.is_current or contradiction(row):
            self.findings.append(claim.finding(f"not this part's grade: {differences}"))
        else:
            self.findings.append(
                claim.finding(
                    f"outdated: it names another revision ({row.benchmark_revision}), and "
                    f"{differences}. Update pytest-nurb, repeat the run's pytest command, which "
                    "regrades at no cost, and submit again"
                )
            )


def contradiction(row: Row) -> str | None:
    """No release's grader writes a row whose figures do not follow from its own checks."""
    checks = [check for check in row.checks if check.stage != "gate"]
    try:
        implied = Grade.scored(checks, None) if row.built else Grade.gated("")
    except ZeroDivisionError:
        return "it is built, and has no dimension or flex checks"
    ours, theirs = _figures(implied), _figures(row)
    wrong = [
        f"{name} {ours[name]}, not {theirs[name]}" for name in ours if ours[name] != theirs[name]
    ]
    return f"its own checks give {'; '.join(wrong)}" if wrong else None


def _figures(grade: Grade) -> dict[str, object]:
    stages = grade.stages.model_dump(include={"lint", "dims", "flex"})
    return {"status": grade.status, "built": grade.built, "score": grade.score, **stages}


def _differences(row: Row, grade: Grade) -> Iterator[str]:
    claimed, found = _figures(row), _figures(grade)
    for name in claimed:
        if claimed[name] != found[name]:
            yield f"{name} is {claimed[name]} and regrades to {found[name]}"


def _sniffs(claims: Sequence[Claim]) -> list[list[tuple[str, int, str]]]:
    if not claims:
        return []
    try:
        read = subprocess.run(
            [ensure_runtime().python, "-I", "-S", "-B", "-W", "ignore", sniffing.__file__],
            input=json.dumps([claim.sources for claim in claims]),
            stdout=subprocess.PIPE,
            text=True,
            timeout=_PATIENCE_S,
            check=True,
        )
    except subprocess.SubprocessError as error:
        raise MeasurementFailed(f"could not read the parts' source: {error}") from error
    found: list[list[tuple[str, int, str]]] = json.loads(read.stdout)
    return found
