"""A server that has imported a CAD kernel, and runs each job in a fresh, watched child.

It must never have a second thread: once the kernel has started its pool, children deadlock.
"""

import contextlib
import gc
import itertools
import os
import resource
import selectors
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import BinaryIO, NoReturn

import psutil

from pytest_nurb.files import installed_copies
from pytest_nurb.processes import adopt_orphans, descendants, die_with_parent, end_descendants
from pytest_nurb.runtime import landlock, seccomp
from pytest_nurb.runtime.protocol import MB, Ending, Limits, Outcome, Request, receive, send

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


def serve(jobs: Mapping[str, Job], warm_up: Callable[[], object] | None = None) -> None:
    """Answer requests until the host closes the pipe, or dies.

    `warm_up` does here, on shapes of its own, what every child would otherwise do on first use.
    """
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(int(sys.argv[1]), "wb")
    del sys.argv[1:]
    adopt_orphans()
    _readable()
    # Children then never walk the imported objects, which would copy their pages.
    gc.freeze()
    with contextlib.suppress(EOFError, BrokenPipeError):
        send(replies, None)
        for served in itertools.count(1):
            # Forked while the host is busy with the last answer.
            with contextlib.closing(_Child(jobs)) as child:
                outcome = child.run(receive(requests))
            # Before answering, because a watch takes the next request for the host's end.
            if warm_up and served == _WARM_UP_AFTER and _leaves_one_thread(warm_up):
                warm_up()
                gc.freeze()
            send(replies, outcome)
    os._exit(0)


def _leaves_one_thread(work: Callable[[], object]) -> bool:
    def rehearse() -> bytes:
        work()
        return b"%d" % psutil.Process().num_threads()

    with contextlib.closing(_Child({"rehearse": rehearse})) as child:
        return child.run(Request("rehearse", Limits(), {})).result == b"1"


class _Child:
    """A fresh process, which waits for its one request."""

    def __init__(self, jobs: Mapping[str, Job]) -> None:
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
        watch = _Watch(self.pid, request.limits, self.baseline.rss, self.result, self.output)
        ending = watch.until_done()
        started = watch.result.startswith(_STARTED)
        result = bytes(watch.result[1:]) if ending is Ending.EXITED else b""
        printed = watch.output[-4000:].decode(errors="replace")
        return Outcome(started, ending, watch.exit_code, result, printed)

    def close(self) -> None:
        end_descendants(self.pid)
        self.requests.close()
        os.close(self.result)
        os.close(self.output)


def _be_child(
    jobs: Mapping[str, Job], requests: int, result: int, output: int, data: int
) -> NoReturn:
    status = 1
    try:
        os.setsid()
        die_with_parent()
        os.dup2(requests, 0)
        os.dup2(output, 1)
        os.dup2(output, 2)
        os.dup2(result, _RESULT_FD)
        os.closerange(_RESULT_FD + 1, 4096)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with os.fdopen(os.dup(0), "rb") as pipe:
            request: Request = receive(pipe)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        if request.confine_to:
            _confine(Path(request.confine_to), request.limits, data)
        os.write(_RESULT_FD, _STARTED)
        pid = os.getpid()
        answer = jobs[request.job](**request.arguments)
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

    def __init__(self, child: int, limits: Limits, rss: int, result: int, output: int) -> None:
        self.child, self.limits, self.shared_rss = child, limits, rss
        self.result, self.output = bytearray(), bytearray()
        self.exit_code = 0
        self.waited = 0.0
        self.polled = time.monotonic()
        self.pipes = selectors.PollSelector()
        self.pipes.register(result, selectors.EVENT_READ, self.result)
        self.pipes.register(output, selectors.EVENT_READ, self.output)
        self.pipes.register(0, selectors.EVENT_READ)

    def until_done(self) -> Ending:
        exited = False
        while True:
            closing = len(self.pipes.get_map()) < 3
            more = self._read(0 if exited else 0.001 if closing else _POLL_S)
            if ending := self._over_size() or self._over_use():
                return ending
            if exited and not more:
                return Ending.EXITED
            if not exited and (reaped := os.waitpid(self.child, os.WNOHANG))[0]:
                exited, self.exit_code = True, os.waitstatus_to_exitcode(reaped[1])
                end_descendants(self.child)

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

    def _over_size(self) -> Ending | None:
        if len(self.result) > self.limits.result_bytes:
            return Ending.RESULT
        return Ending.OUTPUT if len(self.output) > self.limits.output_bytes else None

    def _over_use(self) -> Ending | None:
        if (elapsed := time.monotonic() - self.polled) < _POLL_S:
            return None
        self.polled += elapsed
        tree = descendants()
        cpu, memory, awake = 0.0, 0, False
        for process in tree:
            with contextlib.suppress(psutil.Error), process.oneshot():
                cpu += sum(process.cpu_times()[:4])
                memory += max(0, process.memory_info().rss - self.shared_rss)
                awake |= process.status() == psutil.STATUS_RUNNING
        # A long gap between polls is the machine's doing (a suspend, say), not the job's.
        self.waited += 0 if awake else min(elapsed, 1)
        passed = {
            Ending.PROCESSES: len(tree) > self.limits.processes,
            Ending.MEMORY: memory > self.limits.memory_bytes,
            Ending.CPU: cpu > self.limits.cpu_s,
            Ending.WAITING: self.waited > self.limits.waiting_s,
        }
        return next((ending for ending, over in passed.items() if over), None)
