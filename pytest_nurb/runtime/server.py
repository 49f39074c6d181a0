"""The host's handle on one warm server."""

import contextlib
import os
import pickle
import signal
import subprocess
import tempfile
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.processes import oom_kills
from pytest_nurb.runtime import confinement, ulimits
from pytest_nurb.runtime.answers import Answers
from pytest_nurb.runtime.installs import library_hint
from pytest_nurb.runtime.protocol import Outcome, Request, send

# Loads this package by its location, so that no other package of the host's comes with it.
_BOOT = """
import gc, importlib, importlib.util, sys
gc.disable()  # until it serves
spec = importlib.util.spec_from_file_location("pytest_nurb", sys.argv.pop())
sys.modules["pytest_nurb"] = importlib.util.module_from_spec(spec)
from pytest_nurb.runtime import lean
with lean.leaving_out(sys.argv.pop().split()):
    jobs = importlib.import_module(sys.argv.pop())
jobs.main()
"""
# A thread pool made before a fork deadlocks in the child.
_FORK_SAFE = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",  # Apple's Accelerate
    "OBJC_DISABLE_INITIALIZE_FORK_SAFETY": "YES",  # or macOS ends a child that loads a framework
    "PYTHONHASHSEED": "0",
}
# A heap of huge pages forks in half the time.
_QUICK_FORK = {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}


@dataclass(frozen=True)
class Launch:
    python: Sequence[str]
    module: str
    environment: Mapping[str, str]
    seldom_used: Sequence[str] = ()
    """Packages that the module imports, which are left out until a job needs one."""


class Server:
    """Starts when first needed, and again after it dies. It ends when this process does."""

    def __init__(
        self, name: str, launch: Callable[[], Launch], answers: Answers | None = None
    ) -> None:
        self.name, self._launch, self._answers = name, launch, answers
        self._running: _Running | None = None
        self._lean, self._interrupted = True, False

    def start(self) -> "_Running":
        """Begin loading the kernel, without waiting for it."""
        if self._running and self._running.process.poll() is not None:
            self.close()
        self._running = self._running or _Running(self._launch(), self._lean)
        return self._running

    def load_all(self) -> None:
        """From now on, leave out no library."""
        self._lean = False
        if self._running and self._running.left_out:
            self.close()

    def run(self, request: Request) -> Outcome:
        """An untrusted job that `needs_all` is to be asked for again, in a fresh folder."""
        if self._answers and request.remember_as is not None:
            return self._answers.to(request, self._run)
        return self._run(request)

    def _run(self, request: Request) -> Outcome:
        """A kill may be the machine's doing and not the job's, so it gets more tries.

        An untrusted job is given back as killed only if it is seen to do that to itself.
        """
        killed = None
        for _ in range(2 if request.confine_to else 1):
            with contextlib.suppress(MeasurementFailed):
                if not (outcome := self._ask(request)).killed:
                    return outcome
                killed = outcome
        last = self._ask(replace(request, watch_signals=bool(request.confine_to)))
        if last.signalled and last.stop:
            return killed or last
        if request.confine_to and last.killed and last.stop:
            raise MeasurementFailed(
                f"something outside the grader ended the build three times: it {last.stop.how}. "
                f"Look for a watchdog, or for a lack of memory{ulimits.hint()}"
            )
        return last

    def close(self) -> None:
        if running := self._running:
            self._running = None
            running.close()

    @contextlib.contextmanager
    def interrupted(self) -> Iterator[None]:
        """Around waiting for another thread, whose job now fails at once."""
        self._interrupted = True
        if running := self._running:
            running.end_input()
        try:
            yield
        finally:
            self._interrupted = False
        self.close()

    def _ask(self, request: Request) -> Outcome:
        if self._interrupted:
            raise MeasurementFailed(f"the {self.name} server was interrupted")
        running, oom_kills_before = self.start(), oom_kills()
        try:
            outcome = running.ask(request)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            said = running.last_words()
            self.close()
            if request.confine_to:
                confinement.end_strays(request.confine_to)
            hint = library_hint(said) or ulimits.hint()
            raise MeasurementFailed(f"the {self.name} server stopped: {said}{hint}") from error
        except BaseException:
            self.close()  # its answer would otherwise be taken for the next request's
            raise
        if outcome.needs_all:
            self.load_all()
            return outcome if request.confine_to else self._ask(request)
        if not outcome.started:
            raise MeasurementFailed(
                f"the {self.name} server could not start a job: "
                f"{outcome.last_line or 'its process was ended'}{ulimits.hint()}"
            )
        if outcome.exit_code == -signal.SIGKILL and oom_kills() > oom_kills_before:
            raise MeasurementFailed("this machine ran out of memory, and its kernel killed the job")
        return outcome


class _Running:
    def __init__(self, launch: Launch, is_lean: bool) -> None:
        self.left_out = launch.seldom_used if is_lean else ()
        replies, reply_end = os.pipe()
        self._replies = os.fdopen(replies, "rb")
        self._log: IO[bytes] = tempfile.TemporaryFile()  # noqa: SIM115 - lives until close()
        self._ready = False
        package = str(Path(__file__).parents[1] / "__init__.py")
        given = str(reply_end), launch.module, " ".join(self.left_out), package
        try:
            self.process = subprocess.Popen(
                [*launch.python, "-P", "-c", _BOOT, *given],
                env={**_QUICK_FORK, **launch.environment, **_FORK_SAFE},
                stdin=subprocess.PIPE,
                stdout=self._log,
                stderr=self._log,
                pass_fds=[reply_end],
                start_new_session=True,
            )
        finally:
            os.close(reply_end)
        _EVERY_RUNNING.add(self)

    def ask(self, request: Request) -> Outcome:
        assert self.process.stdin
        if not self._ready:
            pickle.load(self._replies)
            self._ready = True
        send(self.process.stdin, request)
        outcome: Outcome = pickle.load(self._replies)
        return outcome

    def last_words(self) -> str:
        self._log.seek(0)
        lines = self._log.read().decode(errors="replace").strip().splitlines()
        return lines[-1] if lines else "it was killed"

    def end_input(self) -> None:
        assert self.process.stdin
        if not self._ready:
            self.process.kill()
        self.process.send_signal(signal.SIGCONT)  # a stopped one would be waited for without end
        # Closing its input makes the server end its job's processes, and then itself.
        with contextlib.suppress(OSError):
            self.process.stdin.close()

    def close(self) -> None:
        self.end_input()
        self._replies.close()
        self.process.wait()
        self._log.close()


_EVERY_RUNNING: "weakref.WeakSet[_Running]" = weakref.WeakSet()


def _let_go() -> None:
    """A server ends with its input, so a fork that held that open would keep it alive."""
    for running in _EVERY_RUNNING:
        if (pipe := running.process.stdin) and not pipe.closed:
            # Not `close`, which waits for a lock that a thread of the parent may have held.
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, pipe.fileno(), inheritable=False)
            os.close(nowhere)


os.register_at_fork(after_in_child=_let_go)
