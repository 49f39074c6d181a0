"""Putting cases through the whole grader."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.grading.grader import Grader, default_workers
from pytest_nurb.grading.loop import work_through
from pytest_nurb.grading.project import Project
from pytest_nurb.grading.worker import Worker
from pytest_nurb.proof.outcome import Outcome, Proof
from pytest_nurb.proof.selection import Job, Selection
from pytest_nurb.proof.witnesses import Witnesses
from pytest_nurb.runs.layout import instance_folder


def prove(selection: Selection, workers: int | None = None, keep: Path | None = None) -> Proof:
    """Grade the selection. With `keep`, each case's project is left in that folder."""
    if keep and keep.exists() and not keep.is_dir():
        raise BadInput(f"{keep} is not a folder")
    witnesses = Witnesses()
    with Grader(workers or default_workers()) as grader:

        def graded(jobs: Sequence[Job], things: str) -> list[Outcome]:
            work = partial(_grade, keep, witnesses)
            return work_through(grader, jobs, work, remark=_remark, things=things)

        every = selection.every(grader)
        outcomes = graded(selection.choose(every), "cases")
        if selection.only or len(outcomes) < sum(job.case.labelled for job in every):
            return Proof(outcomes, partial=True)
        # Unlabelled cases can only show that a check is able to fail. One seed is enough for that.
        for task in filter(Proof(outcomes).untripped, selection.tasks):
            first = next(job.instance for job in every if job.instance.task.name == task.name)
            spare = [job for job in every if job.instance is first and not job.case.labelled]
            outcomes += graded(spare, f"unlabelled cases of {task.name}")
    return Proof(outcomes)


def _grade(keep: Path | None, witnesses: Witnesses, job: Job, worker: Worker) -> Outcome:
    instance, case = job.instance, job.case
    project = Project.of_texts(instance, case.files)
    folder = instance_folder(instance.task.name, instance.seed, instance.level)
    kept = keep / folder / case.name if keep else None
    if kept:
        project.write(kept)
    try:
        outcome = Outcome(instance, case, worker.grade(instance, project), project=kept)
        return replace(outcome, distances=witnesses.distances(outcome, worker))
    except MeasurementFailed as error:
        return Outcome(instance, case, None, str(error), kept)


def _remark(outcome: Outcome) -> str:
    return "wrong verdict" if outcome.wrong else "misplaced witness" if outcome.misplaced else ""
