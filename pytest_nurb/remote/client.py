"""The controller's side of one remote worker.

Locks, resuming, retries, the budget and grading all stay here, with the run's folder. Only the
session itself happens there.
"""

import contextlib
import re
import traceback
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from filelock import Timeout

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.files import remove
from pytest_nurb.remote.connection import Connection, Lost, Message
from pytest_nurb.runs.layout import (
    ATTEMPT,
    AWAY,
    INSTRUCTION,
    PROJECT,
    SESSION,
    STDERR,
    TRANSCRIPT,
    Key,
)
from pytest_nurb.runs.reader import read_errors
from pytest_nurb.runs.rows import Attempt, Away, Begun, ErrorRow, Session
from pytest_nurb.runs.store import load, save
from pytest_nurb.trial.agents import AgentRun, Job, trials_of
from pytest_nurb.trial.attempt import accept, claim
from pytest_nurb.trial.coordinator import Coordinator, SharedState
from pytest_nurb.trial.run_setup import RunSetup, Trial
from pytest_nurb.trial.runner import NotStarted, Runner

_SILENCE_S = 600
_TAKEN = (TRANSCRIPT, STDERR, INSTRUCTION, PROJECT)


class WorkerClient:
    def __init__(
        self, name: str, connection: Connection, runs: Sequence[AgentRun], shared: SharedState
    ) -> None:
        self.name, self.runs = name, runs
        # It may idle for any time, but not once it has been asked for something.
        self.idle, self.connection = connection, replace(connection, patience_s=_SILENCE_S)
        self.agents = {
            run.label: _AgentClient(self, run.setup, shared.coordinators[run.label]) for run in runs
        }
        self.worked = False

    def admit(self, jobs: Sequence[Job]) -> list[str]:
        """Take back what it holds of this run, and check it. Gives its notices."""
        notices = []
        for run in self.runs:
            agent = self.agents[run.label]
            try:
                notices += agent.admit(trials_of(run, jobs))
            except (BadInput, MeasurementFailed) as error:
                raise BadInput(agent.coordinator.named(str(error))) from error
        return [f"{self.name}: {notice}" for notice in notices]

    def serve(self) -> None:
        """Run each trial that xdist gives to it. Ends by raising `Lost`."""
        while True:
            _, label, key = self.idle.receive()
            self.worked = True
            self.connection.send(*self.agents[label].run(key))


class _AgentClient:
    """One agent's trials on that worker."""

    def __init__(self, worker: WorkerClient, setup: RunSetup, coordinator: Coordinator) -> None:
        self.name, self.idle, self.connection = worker.name, worker.idle, worker.connection
        self.setup, self.coordinator = setup, coordinator
        self.trials: dict[Key, Trial] = {}

    def admit(self, trials: Sequence[Trial]) -> list[str]:
        self.trials = {trial.key: trial for trial in trials}
        _, revisions, held, renews, notices = self.idle.receive()
        for task, ours in self.setup.revisions(self.trials.values()).items():
            if revisions.get(task) != ours:
                raise BadInput(f"its {task} is another revision than this machine's")
        if renews:
            self.coordinator.space_starts()
        self._recover(set(held))
        paths = map(self.setup.path, self.trials.values())
        if not (self.setup.harness.free or all((p / SESSION).exists() for p in paths)):
            for notice in self.idle.ask("check")[1]:
                self.coordinator.notify(f"worker {self.name}: {notice}")
        self.connection.send("start")
        return list(notices)

    def run(self, key: Key) -> Message:
        trial = self.trials[key]
        try:
            self._take_back(trial)  # its last worker may have shared this one's disk
            result = Runner(self.setup, self.coordinator, self._attempt).run(trial)
        except NotStarted:
            return ("not started",)
        except (BadInput, MeasurementFailed, OSError) as error:
            return "failed", str(error)
        except Lost:
            raise
        except Exception:  # an error, as on a local worker. Unanswered, it would wait for ever
            return "failed", traceback.format_exc()
        return "result", result.row.model_dump_json(), result.grade_again, result.reused

    def _attempt(self, setup: RunSetup, trial: Trial) -> Session | ErrorRow:
        path = setup.path(trial)
        try:
            begun = Begun.model_validate_json(self.connection.ask("begin", tuple(trial.key))[1])
            asked = trial.key, setup.session_revision(trial)
            if (begun.key, begun.session_revision) != asked or not _is_id(begun.session_id):
                raise MeasurementFailed(f"it would give the agent another revision of {trial}")
            claim(path, begun, Away(worker=self.name))
            answer = self.connection.ask("go", begun.model_dump_json())
            while answer[0] == "output":
                _mirror(path, *answer[1:])
                answer = self.connection.receive()
            record = self._accept(path, begun, answer)
        except MeasurementFailed as error:
            raise MeasurementFailed(f"worker {self.name}: {error}") from error
        if isinstance(record, ErrorRow):  # a login or a disk is mended on one machine
            self.coordinator.notify(f"{trial} failed on worker {self.name}")
        return record

    def _recover(self, held: set[str]) -> None:
        for trial in self.trials.values() if held else ():
            self._take_back(trial)
        for error in read_errors(self.setup.folder.path):
            if error.session_id in held and error.key in self.trials:
                self._complete(error)

    def _take_back(self, trial: Trial) -> None:
        """An attempt whose worker or controller was lost, if this worker has it."""
        if not ((path := self.setup.path(trial)) / AWAY).exists():
            return
        lock = self.setup.folder.lock(str(trial))
        with contextlib.suppress(Timeout), lock.acquire(blocking=False):
            if (path / AWAY).exists() and (path / ATTEMPT).exists():
                begun = load(Begun, path / ATTEMPT)
                if answer := self._fetch(begun):
                    self.coordinator.record(self._accept(path, begun, answer))

    def _complete(self, error: ErrorRow) -> None:
        """Add its files to an attempt that was given up for lost."""
        kept = self.setup.folder.path / error.folder
        if not (kept / AWAY).exists():
            return
        with self.setup.folder.lock("returns"):
            if not (answer := self._fetch(error)):
                return
            if isinstance(record := self._receive(kept, error, answer), Session):
                save(record, kept / SESSION)
                self.coordinator.notify(f"a session that was given up had finished. See {kept}")
            (kept / AWAY).unlink(missing_ok=True)
            self.connection.send("forget", error.session_id)

    def _fetch(self, attempt: Attempt) -> Message | None:
        answer = self.connection.ask("fetch", attempt.session_id, tuple(attempt.key))
        return None if answer[0] == "nothing" else answer

    def _accept(self, path: Path, begun: Begun, answer: Message) -> Session | ErrorRow:
        record = accept(self.setup, path, self._receive(path, begun, answer))
        with contextlib.suppress(Lost):  # it is safe here, and can be graded
            self.connection.send("forget", begun.session_id)
        return record

    def _receive(self, path: Path, attempt: Attempt, answer: Message) -> Session | ErrorRow:
        if answer[0] not in ("session", "error"):
            raise MeasurementFailed("it has no record of the attempt")
        record = (Session if answer[0] == "session" else ErrorRow).model_validate_json(answer[1])
        if isinstance(record, Session):
            with contextlib.suppress(OSError):  # on a full disk, the folder fails next
                save(Away(worker=self.name, finished=True), path / AWAY)
        remove(draft := path / ".returning")
        try:
            self.connection.receive_folder(draft)
            if (record.key, record.session_id) != (attempt.key, attempt.session_id):
                raise MeasurementFailed("it sent another attempt than was asked for")
            remove(path / PROJECT)
            for name in _TAKEN:
                if (draft / name).exists() and not (draft / name).is_symlink():
                    (draft / name).replace(path / name)
        finally:
            remove(draft)
        return record


def _is_id(session_id: str) -> bool:
    return bool(re.fullmatch(r"[0-9a-f]{32}", session_id))


def _mirror(path: Path, name: str, data: bytes) -> None:
    if data and name in (TRANSCRIPT, STDERR):
        # The whole file follows, so a failure here need not cost the session.
        with contextlib.suppress(OSError), (path / name).open("ab") as file:
            file.write(data)
