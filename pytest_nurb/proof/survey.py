"""Facts about the reference's built shape. The kernels that find them run in other processes."""

from pydantic import BaseModel

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.grading.candidate import Rejected
from pytest_nurb.grading.measuring import Stopped
from pytest_nurb.grading.project import Project
from pytest_nurb.grading.worker import Worker
from pytest_nurb.proof.several import corrupted_file
from pytest_nurb.task import Instance

VERSION = 2
"""Raise it when a survey of the same part would differ, since the site keeps surveys."""


class Bore(BaseModel):
    """A stretch of an axis along which the part's sections have openings."""

    axis: int
    start: float
    middle: float
    end: float | None
    """None if the part can still be seen through with the openings there closed."""
    through: bool
    """Whether the part can be seen through along the axis, but not with these openings closed."""
    alone: bool
    """Whether it can be seen through along no other axis."""


class Survey(BaseModel):
    extents: tuple[float, float, float] = (0, 0, 0)
    symmetries: list[str] = []
    """The upright planes in which the part is its own mirror image."""
    bore: Bore | None = None


def survey(worker: Worker, instance: Instance) -> Survey:
    """Empty for a reference that fails the gate, which its own case then reports."""
    files = instance.solution()
    files[instance.part_path] = files[corrupted_file(instance)]
    (built,) = worker.build(instance, Project.of_texts(instance, files))
    if isinstance(built, Rejected):
        return Survey()
    try:
        found = worker.examine("pytest_nurb.proof.survey_jobs:survey", built.brep)
    except Stopped as stopped:
        said = f"surveying the reference of {instance.task.name} {stopped.how}"
        raise MeasurementFailed(said) from stopped
    return Survey.model_validate_json(found)
