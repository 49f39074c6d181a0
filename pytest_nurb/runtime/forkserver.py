"""A server that has imported a CAD kernel, and runs each job in a fresh, watched child.

It must never have a second thread: once the kernel has started its pool, children deadlock.
"""

import contextlib
import gc
import itertools
import os
import pickle
import resource
import selectors
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import BinaryIO, NoReturn

import psutil

from pytest_nurb import processes
from pytest_nurb.files import installed_copies
from pytest_nurb.runtime import landlock, seccomp
from pytest_nurb.runtime.protocol import MB, Limits, Outcome, Request, Stop, send

Job = Callable[..., bytes]

_STARTED = b"\x01"
_RESULT_FD = 3
# By then it is serving more than one grade, so warming up will pay for itself.
_WARM_UP_AFTER = 5
_POLL_S = 0.1
_SYSTEM = (
    *("/bin", "/lib", "/lib64", "/nix/store", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/share"),
    *("/usr/local/lib", "/usr/local/share", "/etc/fonts", "/etc/ld.so.cache", "/etc/localtime"),
    *("/dev/urandom", "/proc/self", "/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu"),
)


def serve(jobs: Sequence[Job], warm_up: Callable[[], object]) -> None:
    """Answer requests until the host closes the pipe, or dies.

    `warm_up` does here, on shapes of its own, what every child would otherwise do on first use.
    """
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(int(sys.argv[1]), "wb")
    del sys.argv[1:]
    processes.adopt_orphans()
    _readable()
    # Children then never walk the imported objects, which would copy their pages.
    gc.freeze()
    with contextlib.suppress(EOFError, BrokenPipeError):
        send(replies, None)
        for served in itertools.count(1):
            # Forked while the host is busy with the last answer.
            with contextlib.closing(_Child(jobs)) as child:
                outcome = child.run(pickle.load(requests))
            # Before answering, because a watch takes the next request for the host's end.
            if served == _WARM_UP_AFTER and _leaves_one_thread(warm_up):
                warm_up()
                gc.freeze()
            send(replies, outcome)
    os._exit(0)


def _leaves_one_thread(work: Callable[[], object]) -> bool:
    def rehearse() -> bytes:
        work()
        return b"%d" % psutil.Process().num_threads()

    with contextlib.closing(_Child([rehearse])) as child:
        return child.run(Request("rehearse", Limits(), {})).result == b"1"


class _Child:
    """A fresh process, which waits for its one request."""

    def __init__(self, jobs: Sequence[Job]) -> None:
        request_in, request_out = os.pipe()
        self.result, result_out = os.pipe()
        self.output, output_out = os.pipe()
        self.baseline = psutil.Process().memory_info()
        self.pid = os.fork()
        if self.pid == 0:
            _be_child(jobs, request_in, result_out, output_out, getattr(self.baseline, "data", 0))
        for end in (request_in, result_out, output_out):
            os.close(end)
        self.requests: BinaryIO = os.fdopen(request_out, "wb")

    def run(self, request: Request) -> Outcome:
        # One that was killed as it waited has not started, and the host then asks again.
        with contextlib.suppress(BrokenPipeError), self.requests:
            send(self.requests, request)
        return _Watch(self, request.limits).outcome()

    def close(self) -> None:
        processes.end_descendants(self.pid)
        self.requests.close()
        os.close(self.result)
        os.close(self.output)


def _be_child(jobs: Sequence[Job], requests: int, result: int, output: int, data: int) -> NoReturn:
    status = 1
    try:
        os.setsid()
        processes.die_with_parent()
        os.dup2(requests, 0)
        os.dup2(output, 1)
        os.dup2(output, 2)
        os.dup2(result, _RESULT_FD)
        os.closerange(_RESULT_FD + 1, 4096)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with os.fdopen(os.dup(0), "rb") as pipe:
            request: Request = pickle.load(pipe)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        if request.confine_to:
            _confine(Path(request.confine_to), request.limits, data)
        os.write(_RESULT_FD, _STARTED)
        pid = os.getpid()
        (job,) = (each for each in jobs if each.__name__ == request.job)
        answer = job(**request.arguments)
        if os.getpid() == pid:
            with os.fdopen(_RESULT_FD, "wb") as pipe_out:
                pipe_out.write(answer)
        status = 0
    except BaseException:
        traceback.print_exc()
    finally:
        # Never unwind into the server's loop, and never run a part's exit handlers.
        os._exit(status)


def _confine(folder: Path, limits: Limits, data: int) -> None:
    os.chdir(folder)
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = str(folder)
    resource.setrlimit(resource.RLIMIT_FSIZE, (256 * MB, 256 * MB))
    if sys.platform == "linux":
        # Refuses one huge allocation at once, which the watch would see only after the fact.
        most = data + limits.memory_bytes + 256 * MB
        resource.setrlimit(resource.RLIMIT_DATA, (most, most))
    landlock.confine(_readable(), [folder, Path(os.devnull)])
    seccomp.forbid_sockets()


@cache
def _readable() -> list[Path]:
    python = [Path(sys.prefix), Path(sys.base_prefix, "lib"), Path(sys.executable).resolve()]
    prefixes = map(Path, ("/usr", "/usr/local", sys.base_prefix))
    ours = [Path(__file__).parents[1], *(c for each in prefixes for c in installed_copies(each))]
    return landlock.without([*python, *map(Path, _SYSTEM)], [path.resolve() for path in ours])


class _Watch:
    """Collects what a child writes, and says when it has ended or passed a limit."""

    def __init__(self, child: _Child, limits: Limits) -> None:
        self.child, self.limits = child, limits
        self.result, self.output = bytearray(), bytearray()
        self.waited, self.out_of_cpu = 0.0, False
        self.polled = time.monotonic()
        self.pipes = selectors.PollSelector()
        self.pipes.register(child.result, selectors.EVENT_READ, self.result)
        self.pipes.register(child.output, selectors.EVENT_READ, self.output)
        self.pipes.register(0, selectors.EVENT_READ)

    def outcome(self) -> Outcome:
        exited, code = False, 0
        while True:
            closing = len(self.pipes.get_map()) < 3
            more = self._read(0 if exited else 0.001 if closing else _POLL_S)
            if stop := self._over_size() or self._over_use():
                return self._ended(stop)
            if exited and not more:
                return self._ended(_bad_exit(code), code)
            if not exited and (reaped := os.waitpid(self.child.pid, os.WNOHANG))[0]:
                exited, code = True, os.waitstatus_to_exitcode(reaped[1])
                processes.end_descendants(self.child.pid)

    def _ended(self, stop: Stop | None, exit_code: int = 0) -> Outcome:
        started = self.result.startswith(_STARTED)
        result = b"" if stop else bytes(self.result[1:])
        printed = self.output[-4000:].decode(errors="replace")
        return Outcome(started, stop, exit_code, self.out_of_cpu, result, printed)

    def _read(self, timeout: float) -> bool:
        ready = self.pipes.select(timeout)
        for key, _ in ready:
            if key.data is None:
                raise EOFError("the host is gone")
            if chunk := os.read(key.fd, MB):
                key.data.extend(chunk)
            else:
                self.pipes.unregister(key.fd)
        return bool(ready)

    def _over_size(self) -> Stop | None:
        if len(self.result) > (most := self.limits.result_bytes):
            return Stop("brep_limit", f"returned a BREP over the limit of {most / MB:g} MB")
        if len(self.output) > (most := self.limits.output_bytes):
            return Stop("output_limit", f"printed more than the limit of {most // MB} MB of output")
        return None

    def _over_use(self) -> Stop | None:
        if (elapsed := time.monotonic() - self.polled) < _POLL_S:
            return None
        self.polled += elapsed
        tree = processes.descendants()
        cpu, memory, awake = 0.0, 0, False
        for process in tree:
            with contextlib.suppress(psutil.Error), process.oneshot():
                cpu += sum(process.cpu_times()[:4])
                memory += max(0, process.memory_info().rss - self.child.baseline.rss)
                awake |= process.status() == psutil.STATUS_RUNNING
        # A long gap between polls is the machine's doing (a suspend, say), not the job's.
        self.waited += 0 if awake else min(elapsed, 1)
        if len(tree) > (most := self.limits.processes):
            return Stop("process_limit", f"started more than the limit of {most} processes")
        if memory > (most := self.limits.memory_bytes):
            return Stop("memory_limit", f"passed the limit of {most // MB} MB of memory")
        if cpu > (seconds := self.limits.cpu_s):
            self.out_of_cpu = True
            return Stop("timed_out", f"timed out: it passed the limit of {seconds:g} s of CPU time")
        if self.waited > (seconds := self.limits.waiting_s):
            return Stop("timed_out", f"timed out: it slept past the limit of {seconds:g} s")
        return None


def _bad_exit(code: int) -> Stop | None:
    if code < 0:
        return Stop("crashed", f"crashed with {processes.signal_name(-code)}")
    return Stop("exited", f"exited with status {code}") if code else None
