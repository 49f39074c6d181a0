"""Asking trusted children about a BREP. If one of them fails, that is an error and not a 0."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from pydantic import BaseModel, Field, TypeAdapter

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.grading.building import Built, check_machine
from pytest_nurb.grading.candidate import Rejected
from pytest_nurb.grading.findings.finding import Finding
from pytest_nurb.grading.grade import CheckResult
from pytest_nurb.grading.witness import Witness
from pytest_nurb.runtime.protocol import MB, Limits, Outcome, Request
from pytest_nurb.runtime.server import Launch, Server
from pytest_nurb.task import Instance, Measurements
from pytest_nurb.task.delivery import Rebuild

# Only a backstop against a hung kernel call.
_LIMITS = Limits(cpu_s=600, memory_bytes=4096 * MB)


class Stopped(MeasurementFailed):
    """A trusted job crashed or passed a limit."""

    how = ""


class Measured(BaseModel):
    rejected: str | None = None
    checks: list[CheckResult] = Field(default_factory=list)
    printability: list[CheckResult] = Field(default_factory=list)
    volume_ratio: float | None = None
    whole: Witness | None = None
    """For a failure that has no place of its own."""
    same_as: list[bool] = Field(default_factory=list)


MANY = TypeAdapter(list[Measured])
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
    findings: Sequence[Finding] | None = None
    """nurb's, to confirm. With None there is no printability stage."""

    @property
    def breps(self) -> list[bytes]:
        builds = self.project.builds.values() if self.project else ()
        return [self.brep, *self.others, *(b.brep for b in builds if isinstance(b, Built))]


def cadquery_launch() -> Launch:
    # The same path as ours, so that it finds a user's task and whatever that imports.
    path = os.pathsep.join(entry for entry in sys.path if entry)
    environment = {**os.environ, "PYTHONPATH": path}
    return Launch([sys.executable], "pytest_nurb.grading.measure_jobs", environment)


def measure(
    server: Server, limits: Limits, instance: Instance, measurements: Measurements, solid: Solid
) -> Measured:
    """Gate and checks, at the instance's size or a probe's, and which `others` look the same."""
    outcome = _ask(server, _LIMITS, instance, measurements, [solid])
    if outcome.stop:
        for suspect in solid.breps:
            reading = server.run(Request("read", limits, {"brep": suspect}))
            if reason := _unreadable(server, limits, reading):
                return Measured(rejected=reason)
    return MANY.validate_json(result_of(outcome, "measuring the part"))[0]


def measure_together(
    server: Server,
    limits: Limits,
    instance: Instance,
    measurements: Measurements,
    solids: list[Solid],
) -> list[Measured]:
    """In one child, which stops if the first is rejected. If it fails, nothing is given."""
    brief = replace(_LIMITS, cpu_s=limits.cpu_s)
    outcome = _ask(server, brief, instance, measurements, solids)
    return [] if outcome.stop else MANY.validate_json(outcome.result)


def _ask(
    server: Server,
    limits: Limits,
    instance: Instance,
    measurements: Measurements,
    solids: list[Solid],
) -> Outcome:
    arguments = {"task": instance.task.locator, "seed": instance.seed, "level": instance.level}
    given = {"measurements": measurements.text, "solids": solids}
    return server.run(Request("measure", limits, arguments | given))


def findings_of(
    nurb: Server, cadquery: Server, limits: Limits, brep: bytes, cpu_s: float | None
) -> list[Finding] | None:
    """What nurb's rules say, or None if they pass `cpu_s`, a limit that the instruction states.

    They run before the part is measured, so that it is faceted once. Raises `Rejected` if it is
    not one solid, so that such a part never waits for them.
    """
    if reason := _refusal(cadquery, limits, brep):
        raise Rejected("not_one_solid", reason)
    allowed = replace(_LIMITS, cpu_s=cpu_s or _LIMITS.cpu_s)
    outcome = nurb.run(Request("printability", allowed, {"brep": brep}))
    if cpu_s and outcome.out_of_cpu:
        return None
    return _FINDINGS.validate_json(result_of(outcome, "running nurb's printability rules"))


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


def _refusal(server: Server, limits: Limits, brep: bytes) -> str:
    """Why these bytes are not one solid, if reading them shows it."""
    reading = server.run(Request("read", limits, {"brep": brep}))
    return _unreadable(server, limits, reading) or ("" if reading.stop else reading.result.decode())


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
