"""A batch's output folder: snapshots, scores, logs, and what can be resumed."""

import shutil
import time
import traceback
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pytest_nurb.batch.manifest import Job
from pytest_nurb.batch.scores import Score, Summary, as_csv, summarise
from pytest_nurb.files import printable, write_whole
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.loop import work_through
from pytest_nurb.grading.project import Project
from pytest_nurb.grading.stages import describe, stage_outcomes
from pytest_nurb.grading.staleness import Inputs
from pytest_nurb.grading.worker import Worker
from pytest_nurb.output_folder import check_replaceable
from pytest_nurb.runs.exclusive import exclusive
from pytest_nurb.runs.revisions import task_revision
from pytest_nurb.runs.store import load, save

_SCORE, _LOG, _SCORES, _SUMMARY = "SCORE.json", "grade.log", "scores.csv", "summary.json"


class BatchFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._started: dict[str, float] = {}
        self._left_out: dict[str, Sequence[str]] = {}

    def check(self) -> None:
        ours = (self.path / "jobs").is_dir()
        check_replaceable(self.path, (_SCORES, _SUMMARY), lambda _: ours, "batch")

    def to_do(self, jobs: Sequence[Job]) -> list[Job]:
        """All but those that today's grader has scored, as they are now."""
        return [job for job in jobs if not self._is_done(job)]

    def run(self, jobs: Sequence[Job], grader: Grader) -> tuple[list[Score], Summary]:
        with exclusive(self.path, "batch"):
            (self.path / "jobs").mkdir(exist_ok=True)
            to_do = self.to_do(jobs)
            # All of them first, so that no edit during a long batch reaches a grade.
            for job in to_do:
                self._snapshot(job)
            # No outdated table outlives a kill.
            self._tabulate(jobs)
            try:
                work_through(grader, to_do, self._grade, self._failed)
            finally:
                tables = self._tabulate(jobs)
            return tables

    def _folder(self, job: Job) -> Path:
        return self.path / "jobs" / str(job)

    def _stored(self, job: Job) -> Score | None:
        try:
            return load(Score, self._folder(job) / _SCORE)
        except (OSError, ValueError):
            return None

    def _is_done(self, job: Job) -> bool:
        score = self._stored(job)
        today = Inputs(job.digest, task_revision(job.selected.task))
        return score is not None and score.status != "error" and score.inputs == today

    def _snapshot(self, job: Job) -> None:
        folder = self._folder(job)
        for name in (_SCORE, _LOG):
            (folder / name).unlink(missing_ok=True)
        shutil.rmtree(folder / "candidate", ignore_errors=True)
        project = job.project(self.path.resolve())
        project.write(folder / "candidate")
        self._left_out[str(job)] = project.left_out

    def _grade(self, job: Job, worker: Worker) -> str:
        self._started[str(job)] = time.monotonic()
        copy = Project.of_folder(self._folder(job) / "candidate")
        grade = worker.grade(job.instance, replace(copy, left_out=self._left_out[str(job)]))
        return self._save(job, grade.model_dump(), grade.remark, describe(stage_outcomes(grade)))

    def _failed(self, job: Job, error: Exception) -> str:
        outcome = {"status": "error", "error": printable(str(error))}
        return self._save(job, outcome, "error", "".join(traceback.format_exception(error)))

    def _save(self, job: Job, outcome: dict[str, Any], said: str, log: str) -> str:
        folder = self._folder(job)
        score = Score(
            job=str(job),
            **job.entry.model_dump(include={"task_id", "seed", "run", "candidate"}),
            level=job.selected.level,
            extra=job.extra,
            # The copy's own, in case the candidate changed after the manifest was read.
            candidate_digest=Project.of_folder(folder / "candidate").digest(),
            benchmark_revision=task_revision(job.selected.task),
            seconds=round(time.monotonic() - self._started[str(job)], 3),
            **outcome,
        )
        write_whole(folder / _LOG, printable(f"{job}: {said}\n\n{log}\n"))
        save(score, folder / _SCORE)
        return said

    def _tabulate(self, jobs: Sequence[Job]) -> tuple[list[Score], Summary]:
        scores = [score for job in jobs if (score := self._stored(job))]
        summary = summarise(scores, pending=len(jobs) - len(scores))
        write_whole(self.path / _SCORES, as_csv(scores))
        save(summary, self.path / _SUMMARY)
        return scores, summary
