"""Running a trial once, and only once: what is finished on disk is never paid for again."""

import platform
import time
import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.files import printable, write_whole
from pytest_nurb.grading.grader import Grader
from pytest_nurb.harness._base import Assignment, Harness
from pytest_nurb.results.identity import benchmark_revision, session_revision
from pytest_nurb.results.rows import Attempt, ErrorRow, Row, Session
from pytest_nurb.results.store import RunFolder, load, run_label, save
from pytest_nurb.runtime.environment import Runtime, ensure_runtime, nurb_version
from pytest_nurb.task import Instance
from pytest_nurb.trial.custody import bring_home, place_project, set_aside
from pytest_nurb.trial.workspace import create_project, prompt

_ATTEMPT = "attempt.json"


@dataclass(frozen=True)
class Trial:
    instance: Instance
    number: int

    def __str__(self) -> str:
        return f"{self.instance.task.name}-seed{self.instance.seed}-trial{self.number}"


@dataclass(frozen=True)
class Result:
    row: Row
    project: Path
    reused: bool
    """Whether the session is an earlier run's."""


class Runner:
    def __init__(self, harness: Harness, out: Path, timeout_s: float) -> None:
        self.harness, self.timeout_s = harness, timeout_s
        label = run_label(harness.name, harness.model_label, harness.effort_label)
        self.folder = RunFolder(out / label)
        self.grader = Grader()
        self._graded_with: Runtime | None = None

    @cached_property
    def harness_version(self) -> str:
        return self.harness.version()

    def prepare(self, trials: Iterable[Trial]) -> None:
        """Find whatever would stop these trials, before any is paid for."""
        _ = self.harness_version
        try:
            with self.folder.lock("rows"):
                pass
        except OSError as error:
            raise BadInput(f"cannot write results to {self.folder.path}: {error}") from error
        for trial in trials:
            self.harness.inputs(trial.instance)
            self._stored_session(trial)
        ensure_runtime()

    def run(self, trial: Trial) -> Result:
        """Raises `MeasurementFailed`, after recording it, if the trial gives no score."""
        with self.folder.lock(str(trial)):
            stored = self._stored_session(trial)
            session = stored or self._new_session(trial)
            row = self._stored_row(trial) or self._grade(trial, session)
        return Result(row, self._path(trial) / "project", reused=stored is not None)

    def _stored_row(self, trial: Trial) -> Row | None:
        """The trial's row, if today's grader made it."""
        try:
            row = load(Row, self._path(trial) / "row.json")
        except (OSError, ValueError):
            return None
        current = row.benchmark_revision == benchmark_revision(trial.instance, self.harness)
        return row if current else None

    def needs_another_look(self, trial: Trial) -> bool:
        """Whether the trial was begun, and is not known to have passed."""
        path, row = self._path(trial), self._stored_row(trial)
        begun = path.exists() or any(path.parent.glob(f"{path.name}_*"))
        return begun and not (row and row.status == "pass")

    def _path(self, trial: Trial) -> Path:
        return self.folder.trial(trial.instance.task.name, trial.instance.seed, trial.number)

    def _revision(self, trial: Trial) -> str:
        return session_revision(trial.instance, self.harness, prompt(trial.instance))

    def _stored_session(self, trial: Trial) -> Session | None:
        path = self._path(trial) / "session.json"
        if not path.exists():
            return None
        try:
            session = load(Session, path)
        except (UnicodeDecodeError, ValidationError) as error:
            raise BadInput(
                f"{path} is damaged. Restore it, or move its folder away to run the trial again"
            ) from error
        asked = self._revision(trial), self.harness.model_label, self.harness.effort_label
        if (session.session_revision, session.model, session.effort) != asked:
            differs = "was given another instruction, fixture, nurb or agent than this run's"
        elif session.censored and session.timeout_s != self.timeout_s:
            differs = f"was cut off at another --timeout, {session.timeout_s:g}"
        else:
            return session
        if self.harness.free:
            return None
        raise BadInput(
            f"{path.parent} holds a session that {differs}. "
            "Choose another --out, or move that folder away"
        )

    def _new_session(self, trial: Trial) -> Session:
        path = self._path(trial)
        attempt = Attempt(
            task=trial.instance.task.name,
            seed=trial.instance.seed,
            trial=trial.number,
            harness=self.harness.name,
            harness_version=self.harness_version,
            model=self.harness.model_label,
            effort=self.harness.effort_label,
            session_id=uuid.uuid4().hex,
            started_at=datetime.now(UTC).isoformat(timespec="milliseconds"),
        )
        if (path / _ATTEMPT).exists():
            self._interrupted(path)
        elif path.exists():
            set_aside(path, "outdated")
        path.mkdir(parents=True)
        save(attempt, path / _ATTEMPT)
        try:
            session = self._run_agent(trial, attempt)
        except (MeasurementFailed, OSError) as error:
            raise self._failed(attempt, "session", error, set_aside(path, "error")) from error
        except KeyboardInterrupt:
            self._interrupted(path)
            raise
        save(session, path / "session.json")
        (path / _ATTEMPT).unlink()
        return session

    def _interrupted(self, path: Path) -> None:
        attempt = load(Attempt, path / _ATTEMPT)
        reason = MeasurementFailed("the run was interrupted")
        self._failed(attempt, "session", reason, set_aside(path, "interrupted"))

    def _run_agent(self, trial: Trial, attempt: Attempt) -> Session:
        path, runtime = self._path(trial), ensure_runtime()
        project = place_project(path)
        create_project(project, trial.instance, runtime.skill)
        assignment = Assignment(
            instance=trial.instance,
            project=project,
            prompt=path / "instruction.txt",
            transcript=path / "transcript.txt",
            stderr=path / "stderr.txt",
            runtime=runtime,
            timeout_s=self.timeout_s,
        )
        write_whole(assignment.prompt, prompt(trial.instance))
        started = time.monotonic()
        finished = self.harness.run(assignment)
        return Session(
            **attempt.model_dump(),
            session_revision=self._revision(trial),
            nurb_version=nurb_version(),
            resolved_model=finished.resolved_model,
            harness_s=round(time.monotonic() - started, 3),
            timeout_s=self.timeout_s,
            censored=finished.censored,
            usage=dict(finished.usage),
            platform=f"{platform.system()}-{platform.machine()}".lower(),
        )

    def _grade(self, trial: Trial, session: Session) -> Row:
        path = self._path(trial)
        try:
            bring_home(path)
            if not (path / "project").is_dir():
                raise MeasurementFailed("its project is gone. Move its folder away to run it again")
            # If an agent edited the runtime, a warm server could still import from it.
            if (runtime := ensure_runtime()) != self._graded_with:
                self.grader.close()
                self._graded_with = runtime
            grade = self.grader.grade(trial.instance, path / "project")
        except (MeasurementFailed, OSError) as error:
            raise self._failed(session, "grading", error, path) from error
        row = Row(
            **session.model_dump(),
            **grade.model_dump(),
            benchmark_version=version("pytest-nurb"),
            benchmark_revision=benchmark_revision(trial.instance, self.harness),
        )
        self.folder.append(row)
        save(row, path / "row.json")
        return row

    def _failed(
        self, attempt: Attempt, during: Literal["session", "grading"], error: Exception, kept: Path
    ) -> MeasurementFailed:
        reason = printable(str(error))
        self.folder.append(
            ErrorRow(
                **attempt.model_dump(include=set(Attempt.model_fields)),
                during=during,
                error=reason,
                folder=kept.relative_to(self.folder.path).as_posix(),
            )
        )
        write_whole(kept / "error.txt", "\n".join([reason, *getattr(error, "__notes__", []), ""]))
        again = "run it afresh" if during == "session" else "grade it, with no new session"
        return MeasurementFailed(
            f"{reason}\nNot scored. It is kept in {kept}; run again to {again}."
        )
