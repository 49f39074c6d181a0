"""Asking trusted children about a BREP. If one of them fails, that is an error and not a 0."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from pydantic import BaseModel, Field, TypeAdapter

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.geometry.space import Point
from pytest_nurb.geometry.verdict import where
from pytest_nurb.grading.building import Built, check_machine
from pytest_nurb.grading.grade import PENALTIES, CheckResult
from pytest_nurb.grading.witness import Witness, point_witness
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
    volume_ratio: float | None = None
    whole: Witness | None = None
    """For a failure that has no place of its own."""
    same_as: list[bool] = Field(default_factory=list)


MANY = TypeAdapter(list[Measured])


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


class _Finding(BaseModel):
    rule: str
    severity: str
    message: str
    at: Point | None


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
            if (stop := reading.stop) and not reading.killed:
                # Forged bytes can ask for any amount of memory, and must not escape their 0 by it.
                check_machine(server, limits)
                return Measured(rejected=f"the geometry is not a sound BREP: reading it {stop.how}")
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
    arguments = {"task": instance.task.locator, "seed": instance.seed, "solids": solids}
    return server.run(Request("measure", limits, arguments | {"measurements": measurements.text}))


def printability(
    server: Server, brep: bytes, whole: Witness | None, cpu_s: float | None = None
) -> list[CheckResult]:
    """`cpu_s` is a limit that the instruction states, so passing it is the part's own fault."""
    limits = replace(_LIMITS, cpu_s=cpu_s or _LIMITS.cpu_s)
    outcome = server.run(Request("printability", limits, {"brep": brep}))
    if cpu_s and outcome.out_of_cpu:
        said = f"expected nurb's rules to finish in {cpu_s:g} s of CPU time, found them unfinished"
        slow = CheckResult(
            stage="printability",
            name="in_time",
            passed=False,
            margin=0,
            role="soundness",
            message=said,
            witness=whole,
        )
        return [slow]
    answer = result_of(outcome, "running nurb's printability rules")
    findings = [
        CheckResult(
            stage="printability",
            name=finding.rule,
            passed=False,
            weight=PENALTIES[finding.severity],
            margin=0,
            role="soundness" if finding.severity == "fail" else "preference",
            message=f"{finding.severity}: {finding.message}{where(finding.at)}",
            at=finding.at,
            witness=point_witness(finding.at) if finding.at else whole,
        )
        for finding in TypeAdapter(list[_Finding]).validate_json(answer)
    ]
    return findings or [
        CheckResult(stage="printability", name="no_findings", passed=True, margin=1)
    ]


def result_of(outcome: Outcome, doing: str) -> bytes:
    if stop := outcome.stop:
        error = Stopped(": ".join(filter(None, [f"{doing} {stop.how}", outcome.last_line])))
        error.how = stop.how
        error.add_note(outcome.output)
        raise error
    return outcome.result
