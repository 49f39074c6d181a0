"""Asking the runtime to build a candidate, and believing as little of the answer as possible."""

import hashlib
import os
from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from pytest_nurb.grading.candidate import Candidate, Rejected
from pytest_nurb.processes import signal_name
from pytest_nurb.runtime.environment import ensure_runtime
from pytest_nurb.runtime.protocol import MB, Ending, Limits, Outcome, Request
from pytest_nurb.runtime.server import Launch, Server
from pytest_nurb.task import Measurements


@dataclass(frozen=True)
class Built:
    brep: bytes
    parameters: dict[str, str]
    """The type of each parameter's default."""


class _Report(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    sha256: str
    parameters: dict[str, str] = Field(default_factory=dict)
    error: str | None = Field(default=None, max_length=2000)


def nurb_launch() -> Launch:
    runtime = ensure_runtime()
    # Its own home keeps the user's nurb config out of a grade, and holds the font cache.
    home = runtime.root.parent / "home"
    home.mkdir(exist_ok=True)
    kept = {name: os.environ[name] for name in ("LD_LIBRARY_PATH",) if name in os.environ}
    environment = {**kept, "HOME": str(home), "PATH": os.defpath, "PYTHONUTF8": "1"}
    return Launch([str(runtime.python), "-s"], "pytest_nurb.runtime.nurb_jobs", environment)


def build(
    server: Server,
    limits: Limits,
    candidate: Candidate,
    overrides: Mapping[str, float],
    measurements: Measurements,
) -> Built:
    with candidate.copy(measurements) as project:
        arguments = {"project": str(project), "part": candidate.part, "overrides": dict(overrides)}
        outcome = server.run(Request("build", limits, arguments, confine_to=str(project.parent)))
    if reason := stopped_because(outcome, limits):
        raise Rejected(f"the build {reason}")
    if not outcome.result:
        raise Rejected("the build exited without returning a part")
    header, _, brep = outcome.result.partition(b"\n")
    try:
        report = _Report.model_validate_json(header)
    except ValidationError:
        raise Rejected("the build's output was forged or damaged") from None
    if report.sha256 != hashlib.sha256(brep).hexdigest():
        raise Rejected("the geometry was changed or cut short after it was built")
    if report.error is not None:
        raise Rejected(report.error or "the build failed")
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
