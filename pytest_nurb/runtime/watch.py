"""Watching a server's child until it ends or passes a limit. Only its own time counts."""

import contextlib
import os
import selectors
import time
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache

import psutil

from pytest_nurb import processes
from pytest_nurb.runtime import lean
from pytest_nurb.runtime.own_signals import SignalWatch
from pytest_nurb.runtime.protocol import LENGTH, MB, NEEDS_ALL, STARTED, Outcome, Request, Stop

_POLL_S = 0.1
# A longer gap between polls is a pause of the whole machine, which a guest's kernel may book as the
# CPU time of whatever was running.
_PAUSE_S = 5
# Where the system does not say who sleeps, a job sleeps if it uses less than this share of a core.
_IDLE_SHARE = 0.02
_MOST_WITH_HELPERS = 600 * MB
_STOPPED = (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP)


@dataclass(frozen=True)
class Ends:
    """The server's side of a child."""

    pid: int
    result: int
    output: int
    signals: SignalWatch
    baseline_rss: int


class Clock:
    """What a job has spent, from polls of its processes."""

    def __init__(self) -> None:
        self.cpu_s = self.asleep_s = self.stopped_s = self.stopped_in_all_s = 0.0
        self._booked_s = self._forgiven_s = 0.0

    def poll(self, elapsed: float, booked_s: float, statuses: set[str]) -> None:
        used, self._booked_s = booked_s - self._booked_s, booked_s
        if elapsed > _PAUSE_S:
            self._forgiven_s += max(0, used)
        self.cpu_s = booked_s - self._forgiven_s
        busy = used >= _IDLE_SHARE * elapsed
        # One that is running and gets no time is waiting for a busy machine.
        awake = psutil.STATUS_RUNNING in statuses and (busy or _status_tells_sleep())
        elapsed = min(elapsed, 1)
        if not awake and statuses.intersection(_STOPPED):
            self.stopped_s += elapsed
            self.stopped_in_all_s += elapsed
        else:
            self.stopped_s = 0
            self.asleep_s += 0 if awake else elapsed


class Watch:
    """Collects what a child writes, and says when it has ended or passed a limit."""

    def __init__(self, child: Ends, request: Request, spared: Collection[int]) -> None:
        """`spared` are the server's other children, which wait."""
        self.child, self.limits, self.spared = child, request.limits, spared
        self.is_kept = request.keep
        self.has_own_helpers = request.keep and request.helpers > 0
        self.earlier_cpu_s = _cpu_s(child.pid) if request.keep else 0
        self.result, self.output = bytearray(), bytearray()
        self.clock, self.family = Clock(), processes.Family()
        self.out_of_cpu = self.frozen = False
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
            if lean.is_lean() and self.result.startswith(NEEDS_ALL, len(STARTED)):
                return replace(self._ended(Stop("exited", "was given up")), needs_all=True)
            if self.is_kept and self._has_answered():
                del self.result[len(STARTED) : len(STARTED) + LENGTH.size]
                return self._ended(self._over_size())
            if stop := self._over_size() or self._over_use():
                return self._ended(stop)
            if self.child.signals.holds_one():
                return self._ended(Stop("crashed", "sent a signal"))
            if exited and not more:
                unanswered = Stop("exited", "exited without an answer") if self.is_kept else None
                return self._ended(_bad_exit(code) or unanswered, code)
            if not exited and (reaped := os.waitpid(self.child.pid, os.WNOHANG))[0]:
                exited, code = True, os.waitstatus_to_exitcode(reaped[1])
                processes.end_descendants(self.child.pid, self.spared)

    def _has_answered(self) -> bool:
        size = len(self.result) - len(STARTED) - LENGTH.size
        return size >= 0 and LENGTH.unpack_from(self.result, len(STARTED)) == (size,)

    def _ended(self, stop: Stop | None, exit_code: int = 0) -> Outcome:
        return Outcome(
            started=self.result.startswith(STARTED),
            stop=stop,
            exit_code=exit_code,
            out_of_cpu=self.out_of_cpu,
            result=b"" if stop else bytes(self.result[1:]),
            output=self.output[-4000:].decode(errors="replace"),
            frozen=self.frozen,
            signalled=self.child.signals.seen(),
        )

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
        self.family.note(tree := processes.descendants(self.spared))
        cpu, memory, statuses = -self.earlier_cpu_s, 0, set[str]()
        for process in tree:
            with contextlib.suppress(*processes.UNREADABLE), process.oneshot():
                cpu += sum(process.cpu_times()[:4])
                memory += max(0, process.memory_info().rss - self.child.baseline_rss)
                statuses.add(process.status())
        if self.has_own_helpers:
            self._spare_memory(tree)
        elapsed = time.monotonic() - self.polled
        self.polled += elapsed
        self.clock.poll(elapsed, cpu, statuses)
        if len(tree) > (most := self.limits.processes):
            return Stop("process_limit", f"started more than the limit of {most} processes")
        if memory > (most := self.limits.memory_bytes):
            return Stop("memory_limit", f"passed the limit of {most // MB} MB of memory")
        return self._over_time()

    def _spare_memory(self, tree: list[psutil.Process]) -> None:
        """Speed never takes a worker past its memory. The job does what an ended helper had."""
        with contextlib.suppress(*processes.UNREADABLE):
            inherited = processes.own_memory(psutil.Process())
            grown = {each: max(0, processes.own_memory(each) - inherited) for each in tree}
            helpers = [each for each in tree if each.pid != self.child.pid]
            if helpers and sum(grown.values()) > _MOST_WITH_HELPERS:
                max(helpers, key=grown.__getitem__).kill()

    def _over_time(self) -> Stop | None:
        clock, limits = self.clock, self.limits
        if clock.cpu_s > (seconds := limits.cpu_s):
            self.out_of_cpu = True
            return Stop("timed_out", f"timed out: it passed the limit of {seconds:g} s of CPU time")
        if clock.asleep_s > (seconds := limits.waiting_s):
            return Stop("timed_out", f"timed out: it slept past the limit of {seconds:g} s")
        if clock.stopped_s > limits.stopped_s or clock.stopped_in_all_s > limits.waiting_s:
            self.frozen = True
            return Stop("timed_out", "was stopped by a signal, and did not go on")
        return None


def _cpu_s(pid: int) -> float:
    with contextlib.suppress(*processes.UNREADABLE):
        return float(sum(psutil.Process(pid).cpu_times()[:4]))
    return 0


@cache
def _status_tells_sleep() -> bool:
    """On macOS, psutil says that every process is running. On any machine, some are not."""
    for process in psutil.process_iter():
        with contextlib.suppress(*processes.UNREADABLE):
            if process.status() == psutil.STATUS_SLEEPING:
                return True
    return False


def _bad_exit(code: int) -> Stop | None:
    if code < 0:
        return Stop("crashed", f"crashed with {processes.signal_name(-code)}")
    return Stop("exited", f"exited with status {code}") if code else None
