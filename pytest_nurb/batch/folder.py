"""A batch's output folder: snapshots, scores, logs, and what can be resumed."""

import shutil
import time
import traceback
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pytest_nurb.batch.manifest import Job
from pytest_nurb.batch.revision import revision
from pytest_nurb.batch.scores import Score, Summary, as_csv, summarise
from pytest_nurb.errors import BadInput
from pytest_nurb.files import printable, write_whole
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.progress import work_through
from pytest_nurb.grading.snapshot import Snapshot
from pytest_nurb.grading.stages import describe, stage_outcomes
from pytest_nurb.runs.exclusive import exclusive
from pytest_nurb.runs.store import load, save


@dataclass(frozen=True)
class BatchFolder:
    path: Path

    def check(self) -> None:
        if self.path.exists() and not self.path.is_dir():
            raise BadInput(f"{self.path} is not a folder. Choose another --out")
        for name in ("scores.csv", "summary.json"):
            if (self.path / name).exists() and not (self.path / "jobs").is_dir():
                raise BadInput(f"{self.path / name} is not a batch's. Choose another --out")

    def to_do(self, jobs: Sequence[Job]) -> list[Job]:
        """All but those that today's grader has scored, as they are now."""
        return [job for job in jobs if not self._is_done(job)]

    def run(self, jobs: Sequence[Job], workers: int | None) -> tuple[list[Score], Summary]:
        with exclusive(self.path, "batch"):
            (self.path / "jobs").mkdir(exist_ok=True)
            to_do = self.to_do(jobs)
            # All of them first, so that no edit during a long batch reaches a grade.
            for job in to_do:
                self._snapshot(job)
            # No outdated table outlives a kill.
            self._tabulate(jobs)
            try:
                work_through(to_do, self._grade, workers)
            finally:
                tables = self._tabulate(jobs)
            return tables

    def _folder(self, job: Job) -> Path:
        return self.path / "jobs" / str(job)

    def _stored(self, job: Job) -> Score | None:
        try:
            return load(Score, self._folder(job) / "SCORE.json")
        except (OSError, ValueError):
            return None

    def _is_done(self, job: Job) -> bool:
        score = self._stored(job)
        return (
            score is not None
            and score.status != "error"
            and (score.candidate_digest, score.benchmark_revision)
            == (job.digest, revision(job.instance))
        )

    def _snapshot(self, job: Job) -> None:
        folder = self._folder(job)
        for name in ("SCORE.json", "grade.log"):
            (folder / name).unlink(missing_ok=True)
        shutil.rmtree(folder / "candidate", ignore_errors=True)
        Snapshot.of(job.instance, job.candidate, self.path.resolve()).write(folder / "candidate")

    def _grade(self, job: Job, grader: Grader) -> str:
        folder, started = self._folder(job), time.monotonic()
        # The snapshot's own, in case the candidate changed after the manifest was read.
        graded = Snapshot.of(job.instance, folder / "candidate").digest()
        outcome: dict[str, Any]
        try:
            grade = grader.grade(job.instance, folder / "candidate")
            outcome, log = grade.model_dump(), describe(stage_outcomes(grade))
            said = f"{grade.status} {grade.score:.3f}"
        except Exception as error:  # an error, never a score, and no reason to stop the others
            outcome = {"status": "error", "error": printable(str(error))}
            log, said = traceback.format_exc(), "error"
        score = Score(
            job=str(job),
            **job.entry.model_dump(include={"task_id", "seed", "run", "candidate"}),
            extra=job.entry.model_extra or {},
            candidate_digest=graded,
            benchmark_revision=revision(job.instance),
            seconds=round(time.monotonic() - started, 3),
            **outcome,
        )
        write_whole(folder / "grade.log", printable(f"{job}: {said}\n\n{log}\n"))
        save(score, folder / "SCORE.json")
        return said

    def _tabulate(self, jobs: Sequence[Job]) -> tuple[list[Score], Summary]:
        scores = [score for job in jobs if (score := self._stored(job))]
        summary = summarise(scores, pending=len(jobs) - len(scores))
        write_whole(self.path / "scores.csv", as_csv(scores))
        save(summary, self.path / "summary.json")
        return scores, summary
