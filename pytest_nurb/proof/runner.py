"""Putting cases through the whole grader, on a few threads."""

import contextlib
import os
import queue
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.grading.grader import Grader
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
    workers = min(workers or min(2, os.cpu_count() or 1), len(jobs) or 1)
    with contextlib.ExitStack() as stack:
        bench = _Bench([stack.enter_context(Grader()) for _ in range(workers)], keep)
        outcomes = bench.grade(jobs, "cases")
        # Unlabelled cases can only show that a check is able to fail. One seed is enough for that.
        for task in selection.tasks if reserve else ():
            if Proof(outcomes).untripped(task):
                first = (task, selection.seeds[0])
                spare = [j for j in reserve or () if (j.instance.task, j.instance.seed) == first]
                outcomes += bench.grade(spare, f"unlabelled cases of {task.name}")
    return Proof(outcomes, partial=reserve is None)


class _Bench:
    def __init__(self, graders: Sequence[Grader], keep: Path | None) -> None:
        self._size, self._keep = len(graders), keep
        self._idle: queue.SimpleQueue[Grader] = queue.SimpleQueue()
        for grader in graders:
            self._idle.put(grader)

    def grade(self, jobs: Sequence[Job], things: str) -> list[Outcome]:
        outcomes, wrong = [], 0
        threads = ThreadPoolExecutor(self._size)
        try:
            with progress("Graded", len(jobs), things) as advance:
                for outcome in threads.map(self._grade_one, jobs):
                    outcomes.append(outcome)
                    wrong += outcome.wrong
                    advance(f"{wrong} wrong" if wrong else "")
        finally:
            threads.shutdown(cancel_futures=True)
        return outcomes

    def _grade_one(self, job: Job) -> Outcome:
        instance, case = job
        name = Path(instance.task.name, f"seed_{instance.seed}", case.name)
        kept = self._keep / name if self._keep else None
        grader = self._idle.get()
        try:
            with tempfile.TemporaryDirectory(prefix="nurb-selftest-") as project:
                for folder in filter(None, (Path(project), kept)):
                    write_files(folder, {**instance.fixture, **case.files})
                return Outcome(instance, case, grader.grade(instance, Path(project)), project=kept)
        except MeasurementFailed as error:
            return Outcome(instance, case, None, str(error), kept)
        finally:
            self._idle.put(grader)
