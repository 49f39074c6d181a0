"""Asking trusted children about a BREP. If one of them fails, that is an error and not a 0."""

import contextlib
import itertools
import os
import pickle
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import BaseModel, Field, TypeAdapter

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.files import digest, walk
from pytest_nurb.grading.building import Built, check_machine
from pytest_nurb.grading.each_part import OnBed
from pytest_nurb.grading.findings.finding import Finding
from pytest_nurb.grading.grade import CheckResult
from pytest_nurb.grading.project import irrelevant
from pytest_nurb.grading.witness import Witness
from pytest_nurb.runtime.protocol import MB, Limits, Outcome, Request
from pytest_nurb.runtime.server import Launch, Server
from pytest_nurb.task import Instance, Measurements
from pytest_nurb.task.delivery import Rebuild
from pytest_nurb.task.discovery import BUILTIN, find_task

# Only a backstop against a hung kernel call.
_LIMITS = Limits(cpu_s=600, memory_bytes=4096 * MB)
_SELDOM_USED = (
    *("casadi", "ezdxf", "nlopt", "vtk", "vtkmodules"),  # for cadquery's exports and constraints
    *("filelock", "rich", "uv"),  # for the host's installs
)
_MOST_TASK_FILES = 1000


class Stopped(MeasurementFailed):
    """A trusted job crashed or passed a limit."""

    how = ""


class Measured(BaseModel):
    rejected: str | None = None
    checks: list[CheckResult] = Field(default_factory=list)
    volume_ratio: float | None = None
    whole: Witness | None = None
    """For a failure that has no place of its own."""
    same_as: list[bool] = Field(default_factory=list)
    on_bed: list[OnBed] = Field(default_factory=list)
    """If there are several parts, each solid that is to be printed."""


MANY = TypeAdapter(list[Measured])
CHECKS = TypeAdapter(list[CheckResult])
_FINDINGS = TypeAdapter(list[Finding])


@dataclass(frozen=True)
class WholeProject:
    """For checks of the whole project."""

    texts: Mapping[str, str]
    builds: Mapping[Rebuild, Built | str]
    """Each that it calls for, or why that failed."""


@dataclass(frozen=True)
class Solid:
    brep: bytes
    probe: int | None = None
    others: Sequence[bytes] = ()
    project: WholeProject | None = None

    @property
    def breps(self) -> list[bytes]:
        builds = self.project.builds.values() if self.project else ()
        return [self.brep, *self.others, *(b.brep for b in builds if isinstance(b, Built))]


def cadquery_launch() -> Launch:
    # The same path as ours, so that it finds a user's task and whatever that imports.
    path = os.pathsep.join(entry for entry in sys.path if entry)
    environment = {**os.environ, "PYTHONPATH": path}
    return Launch([sys.executable], "pytest_nurb.grading.measure_jobs", environment, _SELDOM_USED)


def measure(
    server: Server, limits: Limits, instance: Instance, measurements: Measurements, solid: Solid
) -> Measured:
    """Gate and checks, at the instance's size or a probe's, and which `others` look the same."""
    outcome = server.run(_measuring(_LIMITS, instance, measurements, [solid]))
    if outcome.stop:
        for suspect in solid.breps:
            reading = _read(server, limits, suspect, instance.task.several)
            if reason := _unreadable(server, limits, reading):
                return Measured(rejected=reason)
    return MANY.validate_json(result_of(outcome, "measuring the part"))[0]


def measure_together(
    server: Server,
    limits: Limits,
    instance: Instance,
    measurements: Measurements,
    solids: list[Solid],
    helpers: int = 0,
) -> list[Measured]:
    """In one job, which stops if the first is rejected. If it fails, nothing is given."""
    request = _measuring(replace(_LIMITS, cpu_s=limits.cpu_s), instance, measurements, solids)
    outcome = server.run(replace(request, helpers=helpers))
    return [] if outcome.stop else MANY.validate_json(outcome.result)


def _measuring(
    limits: Limits, instance: Instance, measurements: Measurements, solids: list[Solid]
) -> Request:
    task = instance.task
    arguments = {"task": task.locator, "seed": instance.seed, "level": instance.level}
    given = {"measurements": measurements.text, "solids": solids}
    # A user's task is loaded for each job, since it may be edited and may keep state of its own.
    ours = task.folder.parent == BUILTIN.resolve()
    edits = "" if ours else _last_edits(task.folder)
    # Drawing can take seconds. Checks are code, so only the task's own need not be drawn again.
    if ours and instance.drawn and task.checks is find_task(task.locator).checks:
        arguments["drawn"] = pickle.dumps((instance.size, task.parts, instance.probes))
    return Request("measure", limits, arguments | given, keep=ours, remember_as=edits)


def _last_edits(folder: Path) -> str | None:
    """None if an edit could go unseen. The folder may hold much besides the task."""
    with contextlib.suppress(OSError):  # something in it is private, or is being removed
        paths = list(itertools.islice(walk(folder, irrelevant), _MOST_TASK_FILES + 1))
        if len(paths) <= _MOST_TASK_FILES:
            files = {path: path.stat() for path in paths if path.is_file()}
            return digest(*(f"{p} {s.st_mtime_ns} {s.st_ctime_ns}" for p, s in files.items()))
    return None


def findings_of(nurb: Server, brep: bytes, cpu_s: float | None) -> list[Finding] | None:
    """What nurb's rules say of a solid, or None if they pass `cpu_s`, a stated limit."""
    allowed = replace(_LIMITS, cpu_s=cpu_s or _LIMITS.cpu_s)
    outcome = nurb.run(about_geometry("printability", allowed, brep=brep))
    if cpu_s and outcome.out_of_cpu:
        return None
    return _FINDINGS.validate_json(result_of(outcome, "running nurb's printability rules"))


def confirmed(
    server: Server, instance: Instance, brep: bytes, findings: list[Finding]
) -> list[CheckResult]:
    """The printability stage of a solid that has passed the gate."""
    strays = instance.task.stray, instance.task.top_stray
    request = about_geometry("printability", _LIMITS, brep=brep, strays=strays, findings=findings)
    return CHECKS.validate_json(result_of(server.run(request), "measuring the part"))


def about_geometry(job: str, limits: Limits, **arguments: object) -> Request:
    """For a job that runs no code of a part's or a task's."""
    return Request(job, limits, arguments, keep=True, remember_as="")


def out_of_time(cpu_s: float | None, whole: Witness | None) -> CheckResult:
    said = f"expected nurb's rules to finish in {cpu_s:g} s of CPU time, found them unfinished"
    return CheckResult(
        stage="printability",
        name="in_time",
        passed=False,
        margin=0,
        role="soundness",
        message=said,
        witness=whole,
    )


def refusal(server: Server, limits: Limits, brep: bytes, several: range | None = None) -> str:
    """Why these bytes are not one solid, if reading them shows it."""
    reading = _read(server, limits, brep, several)
    return _unreadable(server, limits, reading) or ("" if reading.stop else reading.result.decode())


def _read(server: Server, limits: Limits, brep: bytes, several: range | None = None) -> Outcome:
    return server.run(about_geometry("read", limits, brep=brep, several=several))


def _unreadable(server: Server, limits: Limits, reading: Outcome) -> str:
    if reading.stop is None or reading.killed:
        return ""
    # Forged bytes can ask for any amount of memory, and must not escape their 0 by it.
    check_machine(server, limits)
    return f"the geometry is not a sound BREP: reading it {reading.stop.how}"


def result_of(outcome: Outcome, doing: str) -> bytes:
    if stop := outcome.stop:
        error = Stopped(": ".join(filter(None, [f"{doing} {stop.how}", outcome.last_line])))
        error.how = stop.how
        error.add_note(outcome.output)
        raise error
    return outcome.result
