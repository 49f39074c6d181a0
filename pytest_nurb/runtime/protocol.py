"""What passes between the host and a server. Both environments import this."""

import pickle
import signal
import struct
from dataclasses import dataclass
from typing import IO, Any, Literal

MB = 1024 * 1024
RESULT_FD = 3
"""Where a child writes."""
STARTED = b"\x01"
NEEDS_ALL = b"\x02needs every library"
LENGTH = struct.Struct("Q")
"""Comes before the answer of a child that is kept."""
StopReason = Literal[
    "crashed", "exited", "timed_out", "memory_limit", "brep_limit", "output_limit", "process_limit"
]
Shortage = Literal["file size", "open files", "processes"]
_FROM_OUTSIDE = (
    *(signal.SIGKILL, signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT),
    *(signal.SIGUSR1, signal.SIGUSR2, signal.SIGXCPU),
)


@dataclass(frozen=True)
class Limits:
    """What one build may use. Core parts need under a twentieth of each, memory aside."""

    cpu_s: float = 60
    waiting_s: float = 300
    """Wall clock, running only while the job is asleep, so that a busy machine never spends it."""
    stopped_s: float = 10
    """A job that is stopped for longer, by SIGSTOP for one, is taken as killed."""
    memory_bytes: int = 2048 * MB
    file_bytes: int = 256 * MB
    result_bytes: int = 32 * MB
    output_bytes: int = 4 * MB
    processes: int = 64
    open_files: int = 200
    """A part may be given more, but cannot count on it."""


@dataclass(frozen=True)
class Stop:
    """Why a job did not end well."""

    reason: StopReason
    how: str
    """In words for people, such as "crashed with SIGSEGV"."""


@dataclass(frozen=True)
class Request:
    job: str
    limits: Limits
    arguments: dict[str, Any]
    confine_to: str | None = None
    """The one folder that an untrusted job may write to."""
    watch_signals: bool = False
    """Whether to find out if the job sends a signal, which may then end it."""
    keep: bool = False
    """Whether a trusted job may share its process with others that say so. It saves a fork."""
    remember_as: str | None = None
    """If its answer may be given again: whatever else than the request decides it."""
    helpers: int = 0
    """If any, the job is told that it may fork so many, to use idle cores."""


@dataclass(frozen=True)
class Outcome:
    started: bool
    """Whether the job's own code was reached. If not, whatever went wrong is our fault."""
    stop: Stop | None
    exit_code: int
    out_of_cpu: bool
    result: bytes
    """Whatever the child wrote. It is never unpickled, only parsed."""
    output: str
    """The end of what it printed."""
    frozen: bool = False
    signalled: bool = False
    """Whether it sent a signal, or may have, if the request asked."""
    needs_all: bool = False
    """Whether it was given up, because its server had left out a library."""

    @property
    def killed(self) -> bool:
        """Whether it ended as a process does when it is ended from outside."""
        return self.frozen or -self.exit_code in _FROM_OUTSIDE

    @property
    def last_line(self) -> str:
        return self.output.strip().rpartition("\n")[2]


def send(stream: IO[bytes], message: Request | Outcome | None) -> None:
    # Only the host and the server hold these pipes: a child closes them before it runs a job.
    pickle.dump(message, stream, protocol=5)
    stream.flush()
