"""Running a trial until it has a score, and no more: what is on disk is never paid for again."""

import os
import shlex
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.files import printable, write_whole
from pytest_nurb.harness.core.failures import disk_is_full
from pytest_nurb.runs.layout import ERROR_TEXT, PROJECT, ROW
from pytest_nurb.runs.migration import PROJECT_GONE
from pytest_nurb.runs.revisions import libraries
from pytest_nurb.runs.rows import ErrorRow, Row, Session
from pytest_nurb.runs.store import save
from pytest_nurb.task.seeds import as_options
from pytest_nurb.trial.attempt import make_attempt, settle_leftover
from pytest_nurb.trial.coordinator import Coordinator
from pytest_nurb.trial.coordinator_socket import CoordinatorClient
from pytest_nurb.trial.live_project import attempts_aside, bring_home
from pytest_nurb.trial.run_setup import RunSetup, Trial


class NotStarted(Exception):
    """The run had stopped starting sessions."""


class ProjectGone(MeasurementFailed):
    """A reboot came between a session's end and its grading."""


@dataclass(frozen=True)
class Result:
    row: Row
    grade_again: str
    """The command for that."""
    reused: bool
    """Whether the session is an earlier run's."""


@dataclass(frozen=True)
class Runner:
    setup: RunSetup
    coordinator: Coordinator | CoordinatorClient
    attempt: Callable[[RunSetup, Trial], Session | ErrorRow] = make_attempt

    def run(self, trial: Trial) -> Result:
        """Raises `MeasurementFailed`, after recording it, if the trial gives no score."""
        self.coordinator.doing(str(trial), "waiting")
        try:
            with self.setup.folder.lock(str(trial)):
                if leftover := settle_leftover(self.setup, trial):
                    self.coordinator.record(leftover)
                if stored := self.setup.stored_session(trial):
                    self.coordinator.record(stored)  # another run may have just paid for it
                session = stored or self._new_session(trial)
                row = self.setup.stored_row(trial) or self._grade(trial, session, not stored)
        except OSError as error:
            self._stop_if_full(error)
            raise
        finally:
            self.coordinator.doing(str(trial), None)
        reused = stored is not None and leftover is None
        return Result(row, self._grade_again(trial), reused)

    def _new_session(self, trial: Trial) -> Session:
        error = None
        while not self.coordinator.admit(str(trial)):
            try:
                attempt = self.attempt(self.setup, trial)
            except (BadInput, MeasurementFailed) as trouble:  # no CLI, or no runtime
                self.coordinator.stop(str(trouble))
                raise
            self.coordinator.record(attempt)
            if isinstance(attempt, Session):
                return attempt
            error = attempt
            if not self.coordinator.should_retry(str(trial), error):
                break
        raise self._not_scored(error) if error else NotStarted

    def _grade(self, trial: Trial, session: Session, new: bool) -> Row:
        path, instance = self.setup.path(trial), trial.instance
        self.coordinator.doing(str(trial), "grading")
        try:
            bring_home(path)
            if not (path / PROJECT).is_dir():
                raise ProjectGone("its project is gone. Move its folder away to run it again")
            which = instance.task.locator, instance.seed, instance.level
            grade = self.coordinator.grade(*which, path / PROJECT, session.nurb_requirement, new)
        except (MeasurementFailed, OSError) as error:
            raise self._not_scored(self._grading_failed(session, error, path)) from error
        row = Row(
            **session.model_dump(),
            **grade.model_dump(),
            benchmark_version=version("pytest-nurb"),
            benchmark_revision=self.setup.benchmark_revision(trial),
            prior_attempts=attempts_aside(path),
            libraries=libraries(),
        )
        self.setup.folder.append(row)
        save(row, path / ROW)
        return row

    def _grading_failed(self, session: Session, error: Exception, path: Path) -> ErrorRow:
        self._stop_if_full(error)
        row = ErrorRow.of(
            session,
            during="grading",
            cause=PROJECT_GONE if isinstance(error, ProjectGone) else None,
            error=printable(str(error)),
            folder=path.relative_to(self.setup.folder.path).as_posix(),
        )
        self.setup.folder.append(row)
        notes = getattr(error, "__notes__", [])
        write_whole(path / ERROR_TEXT, "\n".join([row.error, *notes, ""]))
        return row

    def _stop_if_full(self, error: Exception) -> None:
        if disk_is_full(error):
            self.coordinator.stop(f"the disk is full: {error}", "disk")

    def _grade_again(self, trial: Trial) -> str:
        if self.setup.variant.nurb_requirement:  # `grade` builds with the pinned nurb
            return shlex.join(["pytest-nurb", "regrade", os.path.relpath(self.setup.folder.path)])
        task, which = trial.selected.task.locator, as_options(trial.key.seed, trial.key.level)
        project = os.path.relpath(self.setup.path(trial) / PROJECT)
        return shlex.join(["pytest-nurb", "grade", task, project, *which])

    def _not_scored(self, error: ErrorRow) -> MeasurementFailed:
        again = "run it afresh" if error.during == "session" else "grade it, with no new session"
        kept = self.setup.folder.path / error.folder
        return MeasurementFailed(
            f"{error.error}\nNot scored. It is kept in {kept}; run again to {again}."
        )
