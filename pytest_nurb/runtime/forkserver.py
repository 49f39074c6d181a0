"""A server that has imported a CAD kernel, and runs each job in a watched child.

A part's code always gets a fresh one. The server must never have a second thread: once the kernel
has started its pool, children deadlock.
"""

import contextlib
import gc
import os
import pickle
import resource
import signal
import socket
import sys
import traceback
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import BinaryIO, NoReturn

import psutil

from pytest_nurb import processes
from pytest_nurb.runtime import confinement
from pytest_nurb.runtime.own_signals import SignalWatch, report_signals
from pytest_nurb.runtime.protocol import (
    LENGTH,
    MB,
    RESULT_FD,
    STARTED,
    Limits,
    Outcome,
    Request,
    send,
)
from pytest_nurb.runtime.watch import Ends, Watch

Job = Callable[..., bytes]

_SIGNALS_FD = RESULT_FD + 1
# By then it is serving more than one grade, so warming up will pay for itself.
_WARM_UP_AFTER = 3
_MOST_GROWTH = 200 * MB
_retiring = False


def serve(jobs: Sequence[Job], warm_up: Callable[[], object]) -> None:
    """Answer requests until the host closes the pipe, or dies.

    `warm_up` does here, on shapes of its own, what every child would otherwise do on first use.
    """
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(int(sys.argv[1]), "wb")
    del sys.argv[1:]
    children = _Children(jobs, processes.adopt_orphans())
    confinement.readable()
    # Children then never walk the imported objects, which would copy their pages.
    gc.freeze()
    gc.enable()
    warm = False
    with contextlib.suppress(EOFError, BrokenPipeError), contextlib.closing(children):
        send(replies, None)
        while True:
            # Forked while the host is busy with the last answer.
            children.prepare()
            outcome = children.run(pickle.load(requests))
            # Before answering, because a watch takes the next request for the host's end.
            if not warm and children.used >= _WARM_UP_AFTER and not outcome.needs_all:
                warm = True
                if children.leaves_one_thread(warm_up):
                    warm_up()
                    gc.freeze()
            send(replies, outcome)
    os._exit(0)


def retire() -> None:
    """For a job that met something unsound: no other is to run in this process."""
    global _retiring
    _retiring = True


class _Children:
    """A fresh child that waits for a request, and the one that is kept for trusted jobs."""

    def __init__(self, jobs: Sequence[Job], adopts_orphans: bool) -> None:
        self._jobs, self._adopts_orphans = jobs, adopts_orphans
        self._fresh: _Child | None = None
        self._kept: _Child | None = None
        self.used = 0

    def prepare(self) -> "_Child":
        self._fresh = self._fresh or _Child(self._jobs, self._adopts_orphans)
        return self._fresh

    def run(self, request: Request) -> Outcome:
        if request.keep and (kept := self._kept):
            self._kept = None
            outcome = self._run_in(kept, request)
            # Its earlier jobs may be to blame for any other failure, or it may have retired.
            if not outcome.stop or outcome.out_of_cpu or outcome.needs_all:
                return outcome
        child, self._fresh = self.prepare(), None
        self.used += 1
        return self._run_in(child, request)

    def leaves_one_thread(self, work: Callable[[], object]) -> bool:
        def rehearse() -> bytes:
            work()
            return b"%d" % psutil.Process().num_threads()

        return self._run_in(_Child([rehearse]), Request("rehearse", Limits(), {})).result == b"1"

    def close(self) -> None:
        for child in filter(None, (self._fresh, self._kept)):
            child.close(())

    def _run_in(self, child: "_Child", request: Request) -> Outcome:
        waiting = [each.ends.pid for each in (self._fresh, self._kept) if each]
        try:
            outcome = child.run(request, waiting)
            if request.keep and not outcome.stop:
                self._kept = child
            return outcome
        finally:
            if child is not self._kept:
                child.close(waiting)


class _Child:
    """A fresh process, which waits for a request."""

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

    def run(self, request: Request, spared: Collection[int]) -> Outcome:
        watch = Watch(self.ends, request, spared)
        # One that was killed as it waited has not started, and the host then asks again.
        with contextlib.suppress(BrokenPipeError):
            send(self.requests, request)
        try:
            return watch.outcome()
        finally:
            if request.confine_to and not self.adopts_orphans:
                processes.end_descendants(self.ends.pid, spared)
                watch.family.end()
                confinement.end_strays(request.confine_to)

    def close(self, spared: Collection[int]) -> None:
        processes.end_descendants(self.ends.pid, spared)
        with contextlib.suppress(BrokenPipeError):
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
        os.dup2(result, RESULT_FD)
        os.dup2(signals, _SIGNALS_FD)
        os.closerange(_SIGNALS_FD + 1, 4096)
        # Or an interrupt from outside would look like an exception of the job's.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with os.fdopen(os.dup(0), "rb") as pipe:
            request: Request = pickle.load(pipe)
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
            if request.keep and not request.confine_to:
                _stay(jobs, request, pipe)
        if request.confine_to:
            confinement.confine(Path(request.confine_to), request.limits, data)
        (report_signals if request.watch_signals else os.close)(_SIGNALS_FD)
        pid = os.getpid()
        answer = _answer(jobs, request)
        if os.getpid() == pid:
            with os.fdopen(RESULT_FD, "wb") as pipe_out:
                pipe_out.write(answer)
        status = 0
    except BaseException:
        traceback.print_exc()
    finally:
        # Never unwind into the server's loop, and never run a part's exit handlers.
        os._exit(status)


def _stay(jobs: Sequence[Job], request: Request, requests: BinaryIO) -> NoReturn:
    """Run trusted jobs one after another, until one leaves the process unfit for more."""
    most = processes.own_memory(me := psutil.Process()) + _MOST_GROWTH
    answers = os.fdopen(RESULT_FD, "wb")
    while True:
        answer = _answer(jobs, request)
        answers.write(LENGTH.pack(len(answer)) + answer)
        answers.flush()
        if _retiring or processes.own_memory(me) > most:
            os._exit(0)
        request = pickle.load(requests)


def _answer(jobs: Sequence[Job], request: Request) -> bytes:
    os.write(RESULT_FD, STARTED)
    (job,) = (each for each in jobs if each.__name__ == request.job)
    return job(**request.arguments, **({"helpers": request.helpers} if request.helpers else {}))
