"""Ending an agent that has given its final event and does not exit."""

import contextlib
import os
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from pytest_nurb.harness.core.base import Harness
from pytest_nurb.harness.core.failures import Failure
from pytest_nurb.harness.core.supervisor import OVER, STDERR, TRANSCRIPT, Exit
from pytest_nurb.harness.core.trace import Recording, Trace

_TICK_S = 0.5
_PATIENCE_S = 10.0
_SHARE_OF_CAP = 0.1
_SHARE_OF_CPU = 0.02


@contextlib.contextmanager
def watch_for_lingering(harness: Harness, record: Path, timeout_s: float) -> Iterator[None]:
    """The supervisor cannot read a harness's events, so it is told when they are over."""
    done = threading.Event()
    thread = threading.Thread(target=_watch, args=[harness, record, timeout_s, done], daemon=True)
    if harness.has_events:
        thread.start()
    try:
        yield
    finally:
        done.set()
        if harness.has_events:
            thread.join()
        (record / OVER).unlink(missing_ok=True)


def _watch(harness: Harness, record: Path, timeout_s: float, done: threading.Event) -> None:
    """It counts its own ticks, which a frozen run does not have."""
    recording = Recording(record, Path(os.devnull), Exit(0, 0, stopped="abandoned"))
    trace, size, waited, rest = Trace(), 0, 0.0, 0.0
    while not done.wait(_TICK_S):
        waited, rest = waited + _TICK_S, rest - _TICK_S
        with contextlib.suppress(OSError):
            now = sum((record / name).stat().st_size for name in (TRANSCRIPT, STDERR))
            if now != size:
                if rest > 0:
                    continue
                before, size, began = _progress(trace), now, time.thread_time()
                trace = harness.trace(recording)
                rest = (time.thread_time() - began) / _SHARE_OF_CPU
                waited = waited if _progress(trace) == before else 0
            if trace.ending and waited >= _patience(trace, timeout_s):
                (record / OVER).touch()
                return


def _progress(trace: Trace) -> object:
    return trace.ending, trace.answers, len(trace.calls)


def _patience(trace: Trace, timeout_s: float) -> float:
    """A CLI may recover from what reads as a failure, or wait for work in the background."""
    certain = trace.ending == "finished" and not trace.may_resume
    certain |= isinstance(trace.ending, Failure) and trace.ending.cause == "usage_limit"
    brief = min(_PATIENCE_S, timeout_s / 4)
    return brief if certain else max(brief, _SHARE_OF_CAP * timeout_s)
