"""What passes between the host and a server. Both environments import this."""

import pickle
import signal
from dataclasses import dataclass
from typing import IO, Any, Literal

MB = 1024 * 1024
StopReason = Literal[
    "crashed", "exited", "timed_out", "memory_limit", "brep_limit", "output_limit", "process_limit"
]


@dataclass(frozen=True)
class Limits:
    """What one build may use. Core parts need under a twentieth of each, memory aside."""

    cpu_s: float = 60
    waiting_s: float = 300
    """Wall clock, running only while the job is asleep, so that a busy machine never spends it."""
    memory_bytes: int = 2048 * MB
    result_bytes: int = 32 * MB
    output_bytes: int = 4 * MB
    processes: int = 64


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

    @property
    def killed(self) -> bool:
        """Whether it ended as a process does when it is ended from outside."""
        return -self.exit_code in (signal.SIGKILL, signal.SIGTERM)

    @property
    def last_line(self) -> str:
        return self.output.strip().rpartition("\n")[2]


def send(stream: IO[bytes], message: Request | Outcome | None) -> None:
    # Only the host and the server hold these pipes: a child closes them before it runs a job.
    pickle.dump(message, stream, protocol=5)
    stream.flush()
