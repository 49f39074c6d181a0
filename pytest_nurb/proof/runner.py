"""Putting cases through the whole grader, on a few threads."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.workers import Workers, default_workers, grade_files
from pytest_nurb.proof.outcome import Outcome, Proof
from pytest_nurb.proof.progress import progress
from pytest_nurb.proof.selection import Job, Selection
from pytest_nurb.runtime.environment import ensure_runtime
from pytest_nurb.trial.workspace import write_files


def prove(selection: Selection, workers: int | None = None, keep: Path | None = None) -> Proof:
    """Grade the selection. With `keep`, each case's project is left in that folder."""
    if keep and keep.exists() and not keep.is_dir():
        raise BadInput(f"{keep} is not a folder")
    # Before any progress is shown, because installing it shows its own.
    ensure_runtime()
    jobs, reserve = selection.jobs()
    workers = min(workers or default_workers(), len(jobs) or 1)
    pool = Workers(workers)
    try:
        outcomes = _grade(pool, jobs, keep, "cases")
        # Unlabelled cases can only show that a check is able to fail. One seed is enough for that.
        for task in selection.tasks if reserve else ():
            if Proof(outcomes).untripped(task):
                first = (task, selection.seeds[0])
                spare = [j for j in reserve or () if (j.instance.task, j.instance.seed) == first]
                outcomes += _grade(pool, spare, keep, f"unlabelled cases of {task.name}")
    finally:
        pool.close(cancel=True)
    return Proof(outcomes, partial=reserve is None)


def _grade(pool: Workers, jobs: Sequence[Job], keep: Path | None, things: str) -> list[Outcome]:
    outcomes, wrong = [], 0
    with progress("Graded", len(jobs), things) as advance:
        for future in [pool.submit(partial(_grade_one, job, keep)) for job in jobs]:
            outcomes.append(future.result())
            wrong += outcomes[-1].wrong
            advance(f"{wrong} wrong" if wrong else "")
    return outcomes


def _grade_one(job: Job, keep: Path | None, grader: Grader) -> Outcome:
    instance, case = job
    kept = keep / instance.task.name / f"seed_{instance.seed}" / case.name if keep else None
    if kept:
        write_files(kept, {**instance.fixture, **case.files})
    try:
        return Outcome(instance, case, grade_files(grader, instance, case.files), project=kept)
    except MeasurementFailed as error:
        return Outcome(instance, case, None, str(error), kept)
