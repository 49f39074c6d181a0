"""Holding the witnesses of a case against the place of its corruption."""

import io
from collections.abc import Mapping

import numpy as np

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.geometry import Part
from pytest_nurb.grading.candidate import Rejected
from pytest_nurb.grading.measuring import Stopped
from pytest_nurb.grading.project import Project
from pytest_nurb.grading.worker import Worker
from pytest_nurb.proof.difference import Difference, solid_of
from pytest_nurb.proof.outcome import Outcome
from pytest_nurb.task import Instance


class Witnesses:
    """For one run, which builds each instance's reference once."""

    def __init__(self) -> None:
        self._references: dict[Instance, Part | None] = {}

    def distances(self, outcome: Outcome, worker: Worker) -> dict[str, float]:
        """How far from the corruption each witness lies that stands for it."""
        instance, placed = outcome.instance, outcome.placed
        if not placed:
            return {}
        if instance not in self._references:
            self._references[instance] = _built(worker, instance, instance.solution())
        reference = self._references[instance]
        if reference is None or (part := _built(worker, instance, outcome.case.files)) is None:
            return {}
        difference = Difference(reference, part)
        return {
            label: difference.distance_to(witness, outcome.failures[label].at)
            for label, witness in placed.items()
        }


def _built(worker: Worker, instance: Instance, files: Mapping[str, str]) -> Part | None:
    """Nothing for a part that fails the gate, which its own case reports."""
    (built,) = worker.build(instance, Project.of_texts(instance, files))
    if isinstance(built, Rejected):
        return None
    job = "facets_of_parts" if instance.task.several else "facets"
    try:
        found = worker.examine(f"pytest_nurb.proof.survey_jobs:{job}", built.brep)
    except Stopped as stopped:
        raise MeasurementFailed(f"locating the corruption {stopped.how}") from stopped
    return Part(solid_of(**np.load(io.BytesIO(found)))) if found else None
