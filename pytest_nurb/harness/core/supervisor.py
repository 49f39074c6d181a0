"""Running one agent under a supervisor, which ends its whole process tree whatever befalls us.

The supervisor is a process of its own, because a killed pytest worker can clean up nothing.
"""

import fcntl
import json
import os
import signal
import subprocess
import sys
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Literal

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.files import read_text
from pytest_nurb.harness.core.strays import SESSION_VARIABLE as SESSION_VARIABLE
from pytest_nurb.harness.core.strays import end_strays

TRANSCRIPT, STDERR, EXIT = "transcript.txt", "stderr.txt", "exit.json"
OVER = ".over"
"""A file that tells the supervisor that its agent has given its final event."""
MAX_OUTPUT_BYTES = 256 * 1024 * 1024

_ENDINGS = {
    signal.Signals[f"SIG{name}"] for name in ("HUP", "INT", "QUIT", "ABRT", "KILL", "SEGV", "TERM")
}


@dataclass(frozen=True, repr=False)  # a traceback would show its secrets
class Command:
    argv: list[str]
    arguments: list[str]
    """The agent's own, by which its processes are told from its tools'."""
    environment: dict[str, str]
    cwd: str
    stdin: str
    record: str
    """The folder for the transcript, stderr and how it ended."""
    timeout_s: float
    stop_signal: int
    logins: dict[str, str]
    """Each of the user's login files, and where the agent's copy goes."""
    login_keys: list[str]
    """The only entries of those that it gets, if any are named."""
    secrets: list[str]
    """Those that are not found in its variables, arguments and logins."""
    keychain: dict[str, str] = field(default_factory=dict)
    """Each login that is an item of macOS's keychain, and where the agent's copy goes."""


@dataclass
class Exit:
    code: int
    seconds: float
    """Without any time for which it was frozen."""
    stopped: Literal["cap", "output", "abandoned", "lingered", "frozen"] | None = None
    """Why we ended it, if we did. No event stream tells that from a kill."""
    arrivals: list[tuple[float, int, int]] = field(default_factory=list)
    """Each time the transcript grew, until we ended it: when, its size, and stderr's."""
    disk_full: bool = False
    login_changed: bool = False
    processes: dict[str, str] = field(default_factory=dict)
    """The CLI's name and command line, by the process id that its tools see."""
    resumed_at: float | None = None
    """When it last woke from a long freeze."""

    @property
    def by_signal(self) -> bool:
        """A shell, a launcher and bubblewrap all pass a signal on as 128 plus its number."""
        return self.code < 0 or self.code - 128 in _ENDINGS


def supervise(command: Command) -> Exit:
    record = Path(command.record)
    with (record / TRANSCRIPT).open("ab") as transcript:
        # The supervisor inherits this lock, so it is held until the agent is really gone.
        fcntl.flock(transcript, fcntl.LOCK_EX)
        with subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__name__}_process", str(transcript.fileno())],
            env={**os.environ, "PYTHONPATH": str(Path(__file__).parents[3])},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            pass_fds=[transcript.fileno()],
            start_new_session=True,
        ) as supervisor:
            assert supervisor.stdin
            assert supervisor.stdout
            try:
                print(json.dumps(asdict(command)), file=supervisor.stdin, flush=True)
                said = supervisor.stdout.read()
            finally:
                supervisor.stdin.close()
                supervisor.stdout.read()
                supervisor.wait()
    said = said.strip().rpartition("\n")[2]
    if supervisor.returncode == 0:
        return Exit(**json.loads(said))
    end_strays(command.environment[SESSION_VARIABLE], Path(command.cwd).parent)
    if recorded := _recorded_exit(record):
        return recorded
    if supervisor.returncode > 0:
        raise MeasurementFailed(f"could not run the agent: {said}")
    return Exit(supervisor.returncode, _covered(record, Path(command.stdin).stat().st_mtime))


def recover_exit(record: Path, root: Path | None, session_id: str, started_at: str) -> Exit:
    """How an agent ended after the run that started it was gone."""
    with (record / TRANSCRIPT).open("ab") as transcript:
        fcntl.flock(transcript, fcntl.LOCK_EX)
    end_strays(session_id, root)
    seconds = _covered(record, datetime.fromisoformat(started_at).timestamp())
    return _recorded_exit(record) or Exit(-signal.SIGKILL, seconds, stopped="abandoned")


def _recorded_exit(record: Path) -> Exit | None:
    return Exit(**json.loads(read_text(record / EXIT))) if (record / EXIT).exists() else None


def _covered(record: Path, started: float) -> float:
    """The seconds that the transcript covers, of an agent whose supervisor was killed."""
    return max(0.0, (record / TRANSCRIPT).stat().st_mtime - started)
