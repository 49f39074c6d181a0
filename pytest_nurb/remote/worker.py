"""A remote worker's side of a run. It runs sessions as it is told, and decides nothing.

Each attempt stays in the outbox, as a run folder of its own, until the controller has all of it.
"""

import contextlib
import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from filelock import Timeout

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.files import remove, walk
from pytest_nurb.remote.connection import CHUNK, Connection, Lost, Message
from pytest_nurb.runs.layout import STDERR, TRANSCRIPT
from pytest_nurb.runs.reader import read_errors
from pytest_nurb.runs.rows import Begun, ErrorRow, Row, Session
from pytest_nurb.runs.store import RunFolder
from pytest_nurb.runtime.environment import cache_folder
from pytest_nurb.trial.agents import AgentRun
from pytest_nurb.trial.attempt import begin, carry_out, settle_leftover
from pytest_nurb.trial.coordinator_socket import accept_interrupts, interrupt
from pytest_nurb.trial.live_project import bring_home
from pytest_nurb.trial.preflight import check_agent, check_runtime
from pytest_nurb.trial.run_setup import RunSetup, Trial
from pytest_nurb.trial.runner import NotStarted, Result

_MIRROR_S = 1
# For the process that ran an attempt to end its agent, and let go.
_LETTING_GO_S = 60


def outbox() -> RunFolder:
    return RunFolder(cache_folder() / "outbox")


class RemoteWorker:
    """There is one for each agent, and they take turns on the connection."""

    def __init__(self, connection: Connection, run: AgentRun, trials: Sequence[Trial]) -> None:
        self.connection, self.setup, self.label = connection, run.setup, run.label
        self.interruptible = accept_interrupts()
        self.trials = {trial.key: trial for trial in trials}

    def report(self, notices: list[str]) -> None:
        """Say what it is and what it holds, and obey until it may start."""
        held = [path.name for path in outbox().path.glob("*")]
        renews = self.setup.harness.renews_login()
        self._obey("ready", self.setup.revisions(self.trials.values()), held, renews, notices)

    def run(self, trial: Trial) -> Result:
        match self._obey("run", self.label, tuple(trial.key)):
            case ("result", row, grade_again, reused):
                return Result(Row.model_validate_json(row), grade_again, reused)
        raise NotStarted

    def _obey(self, *opening: object) -> Message:
        """Until a message that is no order."""
        try:
            self.connection.send(*opening)
            while self._do(message := self.connection.receive()):
                pass
        except Lost:
            raise KeyboardInterrupt from None
        return message

    def _do(self, order: Message) -> bool:
        try:
            match order:
                case ("check",):
                    self._check()
                case ("begin", key):
                    begun = begin(self.setup, self.trials[key])
                    self.connection.send("begun", begun.model_dump_json())
                case ("go", text):
                    self._go(Begun.model_validate_json(text))
                case ("fetch", session_id, key):
                    self._deliver(session_id, self.trials[key])
                case ("forget", session_id):
                    remove(outbox().path / session_id)
                case _:
                    return False
        except (BadInput, MeasurementFailed, OSError) as error:
            self.connection.send("failed", str(error))
        return True

    def _check(self) -> None:
        self.setup.harness.version()
        runtime = self.setup.variant.runtime()
        notices = check_agent(self.setup, runtime)
        notices += check_runtime(self.setup, runtime, grader=None)
        self.connection.send("checked", notices)

    def _go(self, begun: Begun) -> None:
        setup, trial = self._setup_for(begun.session_id), self.trials[begun.key]
        with setup.folder.lock("attempt"), self._mirroring(setup.path(trial)):
            carry_out(setup, trial, begun)
        self._deliver(begun.session_id, trial)

    def _deliver(self, session_id: str, trial: Trial) -> None:
        setup = self._setup_for(session_id)
        with contextlib.suppress(Timeout):
            if setup.folder.path.is_dir():
                with setup.folder.lock("attempt").acquire(_LETTING_GO_S):
                    if settled := _settled(setup, trial):
                        record, folder = settled
                        kind = "session" if isinstance(record, Session) else "error"
                        self.connection.send(kind, record.model_dump_json())
                        self.connection.send_folder(folder, walk(folder))
                        return
        self.connection.send("nothing")

    def _setup_for(self, session_id: str) -> RunSetup:
        return replace(self.setup, folder=RunFolder(outbox().path / session_id))

    @contextlib.contextmanager
    def _mirroring(self, path: Path) -> Iterator[None]:
        """Send the agent's output as it comes. An empty piece says that we are alive."""
        over, sent = threading.Event(), dict.fromkeys((TRANSCRIPT, STDERR), 0)

        def mirror() -> None:
            try:
                while not over.wait(_MIRROR_S):
                    for name, start in sent.items():
                        self.connection.send("output", name, data := _read_from(path / name, start))
                        sent[name] += len(data)
            except Lost:
                # It must not exit, since it may be a socket server.
                if self.interruptible:
                    interrupt()

        (thread := threading.Thread(target=mirror, daemon=True)).start()
        try:
            yield
        finally:
            over.set()
            thread.join()


def _settled(setup: RunSetup, trial: Trial) -> tuple[Session | ErrorRow, Path] | None:
    settle_leftover(setup, trial)
    if session := setup.stored(trial).session:
        bring_home(path := setup.path(trial))
        return session, path
    error = next(iter(read_errors(setup.folder.path)), None)
    return (error, setup.folder.path / error.folder) if error else None


def _read_from(path: Path, start: int) -> bytes:
    with contextlib.suppress(OSError), path.open("rb") as file:
        file.seek(start)
        return file.read(4 * CHUNK)
    return b""
