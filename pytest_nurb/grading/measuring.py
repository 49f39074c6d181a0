"""Asking trusted children about a BREP. If one of them fails, that is an error and not a 0."""

import os
import sys
from collections.abc import Sequence

from pydantic import BaseModel, Field, TypeAdapter

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.geometry.space import Point
from pytest_nurb.geometry.verdict import where
from pytest_nurb.grading.building import stopped_because
from pytest_nurb.grading.candidate import Rejected
from pytest_nurb.grading.grade import PENALTIES, CheckResult
from pytest_nurb.runtime.protocol import MB, Limits, Outcome, Request
from pytest_nurb.runtime.server import Launch, Server
from pytest_nurb.task import Instance, Measurements

# Only a backstop against a hung kernel call.
_LIMITS = Limits(cpu_s=600, memory_bytes=4096 * MB)


class Measured(BaseModel):
    rejected: str | None = None
    checks: list[CheckResult] = Field(default_factory=list)
    volume_ratio: float | None = None
    same_as: list[bool] = Field(default_factory=list)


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
    server: Server,
    limits: Limits,
    instance: Instance,
    brep: bytes,
    measurements: Measurements,
    probe: int | None = None,
    others: Sequence[bytes] = (),
) -> Measured:
    """Gate and checks, at the instance's size or a probe's, and which `others` look the same."""
    arguments = {
        "task": instance.task.locator,
        "seed": instance.seed,
        "probe": probe,
        "brep": brep,
        "measurements": measurements.text,
        "others": list(others),
    }
    outcome = server.run(Request("measure", _LIMITS, arguments))
    if stopped_because(outcome, _LIMITS):
        for suspect in (brep, *others):
            reading = server.run(Request("read", limits, {"brep": suspect}))
            if reason := stopped_because(reading, limits):
                raise Rejected(f"the geometry is not a sound BREP: reading it {reason}")
    measured = Measured.model_validate_json(_result(outcome, "measuring the part"))
    if measured.rejected:
        raise Rejected(measured.rejected)
    return measured


def printability(server: Server, brep: bytes) -> list[CheckResult]:
    outcome = server.run(Request("printability", _LIMITS, {"brep": brep}))
    answer = _result(outcome, "running nurb's printability rules")
    findings = [
        CheckResult(
            stage="printability",
            name=finding.rule,
            passed=False,
            weight=PENALTIES[finding.severity],
            message=f"{finding.severity}: {finding.message}{where(finding.at)}",
            at=finding.at,
        )
        for finding in TypeAdapter(list[_Finding]).validate_json(answer)
    ]
    return findings or [CheckResult(stage="printability", name="no_findings", passed=True)]


def _result(outcome: Outcome, doing: str) -> bytes:
    if reason := stopped_because(outcome, _LIMITS):
        last = outcome.output.strip().splitlines()[-1:]
        error = MeasurementFailed(": ".join([f"{doing} {reason}", *last]))
        error.add_note(outcome.output)
        raise error
    return outcome.result
