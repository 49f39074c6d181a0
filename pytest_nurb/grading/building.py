"""Asking the runtime to build a candidate, and believing as little of the answer as possible."""

import hashlib
import io
import os
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.files import has_room
from pytest_nurb.grading.candidate import Candidate, Rejected
from pytest_nurb.grading.grade import BuildError, GateReason
from pytest_nurb.processes import signal_name
from pytest_nurb.runtime.environment import ensure_runtime
from pytest_nurb.runtime.other_nurb import OtherNurb
from pytest_nurb.runtime.protocol import MB, Ending, Limits, Outcome, Request
from pytest_nurb.runtime.server import Launch, Server
from pytest_nurb.task import Instance, Measurements
from pytest_nurb.task.delivery import Parameter, Rebuild, Value

_CHANGED = "the geometry was changed or cut short after it was built"
# A machine that is short of memory, disk or file handles ends a sound build in these ways too.
_PERHAPS_THE_MACHINE = ("out_of_memory", "os_error", "crashed", "exited")
_REASONS: dict[Ending, GateReason] = {
    Ending.CPU: "timed_out",
    Ending.WAITING: "timed_out",
    Ending.MEMORY: "memory_limit",
    Ending.RESULT: "brep_limit",
    Ending.OUTPUT: "output_limit",
    Ending.PROCESSES: "process_limit",
}


@dataclass(frozen=True)
class Recipe:
    overrides: Mapping[str, Value]
    measurements: Measurements
    files: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def at(cls, instance: Instance, candidate: Candidate, values: Mapping[str, float]) -> "Recipe":
        """A value is passed to the part, or written into the task's files, or measured again."""
        overrides = {name: v for name, v in values.items() if name in instance.task.parameters}
        measurements = candidate.measurements
        elsewhere = {*overrides, *instance.task.in_files}
        if rewritten := {name: v for name, v in values.items() if name not in elsewhere}:
            measurements = measurements.with_values(rewritten, how="measured again")
        return cls(overrides, measurements, instance.given_at(values))

    @classmethod
    def of(cls, candidate: Candidate, rebuild: Rebuild) -> "Recipe":
        measurements = candidate.measurements
        if rebuild.remeasured:
            measurements = measurements.with_values(dict(rebuild.remeasured), how="measured again")
        return cls(dict(rebuild.overrides), measurements)

    def project(self, candidate: Candidate, folder: Path) -> Path:
        return candidate.copy(folder, self.measurements, self.files)


@dataclass(frozen=True)
class Built:
    brep: bytes
    parameters: dict[str, Parameter]


class _Report(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    sha256: str
    size: int = Field(default=-1, ge=-1, le=2**40)
    parameters: dict[str, Parameter] = Field(default_factory=dict)
    error: str | None = Field(default=None, max_length=2000)
    reason: BuildError = "raised"
    measurement: str | None = Field(default=None, max_length=400)


def nurb_launch(other: OtherNurb | None = None) -> Launch:
    runtime = ensure_runtime()
    # Its own home keeps the user's nurb config out of a grade, and holds the font cache.
    home = runtime.root.parent / "home"
    home.mkdir(exist_ok=True)
    kept = {name: os.environ[name] for name in ("LD_LIBRARY_PATH",) if name in os.environ}
    environment = {**kept, "HOME": str(home), "PATH": os.defpath, "PYTHONUTF8": "1"}
    python = (other.runtime() if other else runtime).python
    return Launch([str(python), "-s", "-B"], "pytest_nurb.runtime.nurb_jobs", environment)


def build_each(
    server: Server, limits: Limits, candidate: Candidate, recipes: Sequence[Recipe]
) -> list[Built | Rejected]:
    together = build_together(server, limits, candidate, recipes)
    return [
        built or build_alone(server, limits, candidate, recipe)
        for recipe, built in zip_longest(recipes, together)
    ]


def build_alone(
    server: Server, limits: Limits, candidate: Candidate, recipe: Recipe
) -> Built | Rejected:
    try:
        (built,) = _build_in_one_child(server, limits, candidate, [recipe])
    except Rejected as rejected:
        built = rejected
    if isinstance(built, Rejected) and built.reason in _PERHAPS_THE_MACHINE:
        check_machine(server, limits)
    return built


def build_together(
    server: Server, limits: Limits, candidate: Candidate, recipes: Sequence[Recipe]
) -> list[Built | Rejected | None]:
    """A fork costs as much as a small build, so one child tries them all.

    Only a build on its own can be blamed. So a failure is given only for the first, which nothing
    came before, and nothing at all is given if the child was stopped.
    """
    brief = replace(limits, cpu_s=limits.cpu_s / 4, waiting_s=limits.waiting_s / 30)
    try:
        builds = _build_in_one_child(server, brief, candidate, recipes)
    except Rejected:
        return []
    if isinstance(first := builds[0], Rejected):
        return [] if first.reason in _PERHAPS_THE_MACHINE else [first]
    return [each if isinstance(each, Built) else None for each in builds]


def check_machine(server: Server, limits: Limits) -> None:
    """Raises `MeasurementFailed` unless a child that runs no part can have what a part may use."""
    if not has_room(Path(tempfile.gettempdir())):
        raise MeasurementFailed(f"the disk that holds {tempfile.gettempdir()} is full")
    outcome = server.run(Request("check_machine", limits, {"memory": limits.memory_bytes}))
    if how := stopped_because(outcome, limits):
        raise MeasurementFailed(
            f"this machine cannot give a part the {limits.memory_bytes // MB} MB of memory that it "
            f"may use: a test of that {how}: {outcome.last_line}"
        )


def _build_in_one_child(
    server: Server, limits: Limits, candidate: Candidate, recipes: Sequence[Recipe]
) -> list[Built | Rejected]:
    with tempfile.TemporaryDirectory(prefix="nurb-build-", ignore_cleanup_errors=True) as name:
        job = Path(name).resolve()
        copies = [
            (str(each.project(candidate, job / str(number))), dict(each.overrides))
            for number, each in enumerate(recipes)
        ]
        arguments = {"part": candidate.part, "recipes": copies}
        outcome = server.run(Request("build", limits, arguments, confine_to=str(job)))
    if said := stopped_because(outcome, limits):
        ended: GateReason = "crashed" if outcome.exit_code < 0 else "exited"
        raise Rejected(_REASONS.get(outcome.ending, ended), f"the build {said}")
    if not outcome.result:
        raise Rejected("exited", "the build exited without returning a part")
    stream = io.BytesIO(outcome.result)
    builds = [_read(stream) for _ in recipes if stream.tell() < len(outcome.result)]
    if stream.read(1):
        raise Rejected("forged", _CHANGED)
    return builds


def _read(stream: io.BytesIO) -> Built | Rejected:
    try:
        report = _Report.model_validate_json(stream.readline())
    except ValidationError:
        raise Rejected("forged", "the build's output was forged or damaged") from None
    brep = stream.read(report.size)
    if report.sha256 != hashlib.sha256(brep).hexdigest():
        raise Rejected("forged", _CHANGED)
    if report.error is not None:
        measurement = report.measurement if report.reason == "missing_measurement" else None
        return Rejected(report.reason, report.error or "the build failed", measurement)
    return Built(brep, report.parameters)


def stopped_because(outcome: Outcome, limits: Limits) -> str | None:
    """How a job ended, unless it ended well."""
    if outcome.ending is Ending.EXITED:
        if outcome.exit_code < 0:
            return f"crashed with {signal_name(-outcome.exit_code)}"
        return f"exited with status {outcome.exit_code}" if outcome.exit_code else None
    return {
        Ending.CPU: f"timed out: it passed the limit of {limits.cpu_s:g} s of CPU time",
        Ending.WAITING: f"timed out: it slept past the limit of {limits.waiting_s:g} s",
        Ending.MEMORY: f"passed the limit of {limits.memory_bytes // MB} MB of memory",
        Ending.RESULT: f"returned a BREP over the limit of {limits.result_bytes / MB:g} MB",
        Ending.OUTPUT: f"printed more than the limit of {limits.output_bytes // MB} MB of output",
        Ending.PROCESSES: f"started more than the limit of {limits.processes} processes",
    }[outcome.ending]
