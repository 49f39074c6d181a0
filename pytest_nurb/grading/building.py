"""Asking the runtime to build a candidate, and believing as little of the answer as possible."""

import contextlib
import hashlib
import io
import os
import tempfile
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.files import has_room
from pytest_nurb.grading.candidate import Candidate, Rejected
from pytest_nurb.grading.grade import BuildError
from pytest_nurb.runtime import ulimits
from pytest_nurb.runtime.environment import ensure_runtime
from pytest_nurb.runtime.other_nurb import OtherNurb
from pytest_nurb.runtime.protocol import MB, Limits, Request, Shortage
from pytest_nurb.runtime.server import Launch, Server
from pytest_nurb.task import Instance, Measurements
from pytest_nurb.task.delivery import Parameter, Rebuild, Value

Key = TypeVar("Key", bound=Hashable)

# build123d and nurb import these to export, to draw and for a few rare operations.
_SELDOM_USED = (
    *("IPython", "ezdxf", "lib3mf", "ocp_gordon", "ocpsvg", "requests", "svgpathtools"),
    *("threejs_materials", "trimesh", "numpy.f2py", "numpy.testing"),
    # Not the rest of scipy.spatial, with which every wire is made.
    *("scipy.fft", "scipy.integrate", "scipy.optimize", "scipy.special"),
    *("scipy.sparse.csgraph", "scipy.spatial.transform"),
)
_CHANGED = "the geometry was changed or cut short after it was built"
# A machine that is short of memory, disk or file handles ends a sound build in these ways too.
_PERHAPS_THE_MACHINE = ("out_of_memory", "os_error", "crashed", "exited")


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
    short_of: Shortage | None = None


def nurb_launch(other: OtherNurb | None = None) -> Launch:
    runtime = ensure_runtime()
    # Its own home keeps the user's nurb config out of a grade, and holds the font cache.
    home = runtime.root.parent / "home"
    home.mkdir(exist_ok=True)
    kept = {name: os.environ[name] for name in ("LD_LIBRARY_PATH",) if name in os.environ}
    environment = {**kept, "HOME": str(home), "PATH": os.defpath, "PYTHONUTF8": "1"}
    python = (other.runtime() if other else runtime).python
    jobs = "pytest_nurb.runtime.nurb_jobs"
    return Launch([str(python), "-s", "-B"], jobs, environment, () if other else _SELDOM_USED)


class Builds(Generic[Key]):
    """A candidate's build at each of these recipes.

    A fork costs as much as a small build, so one child tries them all. Only a build on its own can
    be blamed, so one that failed there is made again when it is asked for.
    """

    def __init__(
        self,
        server: Server,
        limits: Limits,
        candidate: Candidate,
        recipes: Mapping[Key, Recipe],
        helpers: int = 0,
    ) -> None:
        self._server, self._limits = server, limits
        self._candidate, self._recipes = candidate, recipes
        self._known: dict[Key, Built | Rejected] = {}
        brief = replace(limits, waiting_s=limits.waiting_s / 30)
        # One that never ends would otherwise spend its whole limit twice: here, and alone.
        each_cpu_s = limits.cpu_s / 4
        with contextlib.suppress(Rejected):
            together = self._in_one_child(brief, list(recipes.values()), each_cpu_s, helpers)
            for key, built in zip(recipes, together, strict=False):
                # Nothing came before the first, so only the machine can share the blame for it.
                first = built is together[0]
                if isinstance(built, Built) or (first and not _perhaps_the_machine(built)):
                    self._known[key] = built

    def __getitem__(self, key: Key) -> Built | Rejected:
        if key not in self._known:
            self._known[key] = self._alone(self._recipes[key])
        built = self._known[key]
        return built if isinstance(built, Built) else self._candidate.explained(built)

    def again(self, key: Key) -> Built | Rejected:
        """In a new process, whose id, clock and random numbers are others."""
        return self._alone(self._recipes[key])

    def _alone(self, recipe: Recipe) -> Built | Rejected:
        try:
            (built,) = self._in_one_child(self._limits, [recipe])
        except Rejected as rejected:
            built = rejected
        if isinstance(built, Rejected) and _perhaps_the_machine(built):
            check_machine(self._server, self._limits)
            if built.short_of:
                _check_allowance(self._server, self._limits, built.short_of)
        return built

    def _in_one_child(
        self, limits: Limits, recipes: Sequence[Recipe], each_cpu_s: float = 0, helpers: int = 0
    ) -> list[Built | Rejected]:
        with tempfile.TemporaryDirectory(prefix="nurb-build-", ignore_cleanup_errors=True) as name:
            job = Path(name).resolve()
            copies = [
                (str(each.project(self._candidate, job / str(number))), dict(each.overrides))
                for number, each in enumerate(recipes)
            ]
            arguments = {"part": self._candidate.part, "recipes": copies, "each_cpu_s": each_cpu_s}
            arguments["several"] = self._candidate.several
            request = Request("build", limits, arguments, confine_to=str(job), helpers=helpers)
            outcome = self._server.run(request)
        if outcome.needs_all:
            return self._in_one_child(limits, recipes, each_cpu_s, helpers)
        if outcome.stop:
            raise Rejected(outcome.stop.reason, f"the build {outcome.stop.how}")
        if not outcome.result:
            raise Rejected("exited", "the build exited without returning a part")
        stream = io.BytesIO(outcome.result)
        builds = [_read(stream) for _ in recipes if stream.tell() < len(outcome.result)]
        if stream.read(1):
            raise Rejected("forged", _CHANGED)
        return builds


def check_machine(server: Server, limits: Limits) -> None:
    """Raises `MeasurementFailed` unless a child that runs no part can have what a part may use."""
    if not has_room(Path(tempfile.gettempdir())):
        raise MeasurementFailed(f"the disk that holds {tempfile.gettempdir()} is full")
    outcome = server.run(Request("check_machine", limits, {"memory": limits.memory_bytes}))
    if outcome.stop:
        raise MeasurementFailed(
            f"this machine cannot give a part the {limits.memory_bytes // MB} MB of memory that it "
            f"may use: a test of that {outcome.stop.how}: {outcome.last_line}{ulimits.hint()}"
        )


def _check_allowance(server: Server, limits: Limits, short_of: Shortage) -> None:
    outcome = server.run(
        Request("check_allowance", limits, {"short_of": short_of, "limits": limits})
    )
    if outcome.stop:
        raise MeasurementFailed(
            f"this machine cannot give a part the {short_of} that it may use: "
            f"{outcome.last_line}{ulimits.hint()}"
        )


def _perhaps_the_machine(failure: Rejected) -> bool:
    return failure.reason in _PERHAPS_THE_MACHINE or failure.short_of is not None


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
        return Rejected(
            report.reason, report.error or "the build failed", measurement, report.short_of
        )
    return Built(brep, report.parameters)
