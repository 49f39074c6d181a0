"""Facts about the reference's built shape. The kernels that find them run in other processes."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.grading.building import Recipe, build, nurb_launch, stopped_because
from pytest_nurb.grading.candidate import Candidate, Rejected
from pytest_nurb.grading.measuring import cadquery_launch
from pytest_nurb.runtime.protocol import Limits, Request
from pytest_nurb.runtime.server import Server
from pytest_nurb.task import Instance
from pytest_nurb.trial.workspace import write_files


class Bore(BaseModel):
    """A stretch of an axis along which the part's sections have openings."""

    axis: int
    start: float
    middle: float
    through: bool
    """Whether the part can be seen through along the axis, but not with these openings closed."""
    alone: bool
    """Whether it can be seen through along no other axis."""


class Survey(BaseModel):
    extents: tuple[float, float, float] = (0, 0, 0)
    symmetries: list[str] = []
    """The upright planes in which the part is its own mirror image."""
    bore: Bore | None = None


class Surveyor:
    """Its servers start only when a survey is asked for."""

    def __init__(self) -> None:
        module = "pytest_nurb.proof.survey_jobs"
        self._nurb = Server("nurb", nurb_launch)
        self._cadquery = Server("cadquery", lambda: replace(cadquery_launch(), module=module))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._nurb.close()
        self._cadquery.close()

    def survey(self, instance: Instance) -> Survey:
        """Empty for a reference that fails the gate, which its own case then reports."""
        limits = Limits()
        self._cadquery.start()
        with tempfile.TemporaryDirectory(prefix="nurb-survey-") as project:
            write_files(Path(project), {**instance.fixture, **instance.solution()})
            try:
                candidate = Candidate(instance, Path(project))
                built = build(self._nurb, limits, candidate, Recipe({}, candidate.measurements))
            except Rejected:
                return Survey()
        outcome = self._cadquery.run(Request("survey", limits, {"brep": built.brep}))
        if reason := stopped_because(outcome, limits):
            raise MeasurementFailed(f"surveying the reference of {instance.task.name} {reason}")
        return Survey.model_validate_json(outcome.result)
