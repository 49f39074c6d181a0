"""A server that has imported a CAD kernel, and runs each job in a fresh, watched child.

It must never have a second thread: once the kernel has started its pool, children deadlock.
"""

import contextlib
import gc
import itertools
import os
import pickle
import resource
import signal
import socket
import sys
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import BinaryIO, NoReturn

import psutil

from pytest_nurb import processes
from pytest_nurb.runtime import confinement
from pytest_nurb.runtime.own_signals import SignalWatch, report_signals
from pytest_nurb.runtime.protocol import Limits, Outcome, Request, send
from pytest_nurb.runtime.watch import STARTED, Ends, Watch

Job = Callable[..., bytes]

_RESULT_FD, _SIGNALS_FD = 3, 4
# By then it is serving more than one grade, so warming up will pay for itself.
_WARM_UP_AFTER = 5


def serve(jobs: Sequence[Job], warm_up: Callable[[], object]) -> None:
    """Answer requests until the host closes the pipe, or dies.

    `warm_up` does here, on shapes of its own, what every child would otherwise do on first use.
    """
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(int(sys.argv[1]), "wb")
    del sys.argv[1:]
    adopts_orphans = processes.adopt_orphans()
    confinement.readable()
    # Children then never walk the imported objects, which would copy their pages.
    gc.freeze()
    with contextlib.suppress(EOFError, BrokenPipeError):
        send(replies, None)
        for served in itertools.count(1):
            # Forked while the host is busy with the last answer.
            with contextlib.closing(_Child(jobs, adopts_orphans)) as child:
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

    def __init__(self, jobs: Sequence[Job], adopts_orphans: bool = True) -> None:
        request_in, request_out = os.pipe()
        result, result_out = os.pipe()
        output, output_out = os.pipe()
        signals, their_signals = socket.socketpair()
        theirs = request_in, result_out, output_out, their_signals.detach()
        baseline = psutil.Process().memory_info()
        if (pid := os.fork()) == 0:
            _be_child(jobs, *theirs, getattr(baseline, "data", 0))
        for end in theirs:
            os.close(end)
        self.ends = Ends(pid, result, output, SignalWatch(signals), baseline.rss)
        self.adopts_orphans = adopts_orphans
        self.requests: BinaryIO = os.fdopen(request_out, "wb")

    def run(self, request: Request) -> Outcome:
        # One that was killed as it waited has not started, and the host then asks again.
        with contextlib.suppress(BrokenPipeError), self.requests:
            send(self.requests, request)
        watch = Watch(self.ends, request.limits)
        try:
            return watch.outcome()
        finally:
            if request.confine_to and not self.adopts_orphans:
                processes.end_descendants(self.ends.pid)
                watch.family.end()
                confinement.end_strays(request.confine_to)

    def close(self) -> None:
        processes.end_descendants(self.ends.pid)
        self.requests.close()
        os.close(self.ends.result)
        os.close(self.ends.output)
        self.ends.signals.close()


def _be_child(
    jobs: Sequence[Job], requests: int, result: int, output: int, signals: int, data: int
) -> NoReturn:
    status = 1
    try:
        os.setsid()
        processes.die_with_parent()
        os.dup2(requests, 0)
        os.dup2(output, 1)
        os.dup2(output, 2)
        os.dup2(result, _RESULT_FD)
        os.dup2(signals, _SIGNALS_FD)
        os.closerange(_SIGNALS_FD + 1, 4096)
        # Or an interrupt from outside would look like an exception of the job's.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with os.fdopen(os.dup(0), "rb") as pipe:
            request: Request = pickle.load(pipe)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        if request.confine_to:
            confinement.confine(Path(request.confine_to), request.limits, data)
        (report_signals if request.watch_signals else os.close)(_SIGNALS_FD)
        os.write(_RESULT_FD, STARTED)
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
