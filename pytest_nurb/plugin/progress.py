"""Live progress: a panel under pytest's output on a terminal, or a line a minute in a log."""

import contextlib
import os
import sys
import threading
import time
from collections.abc import Generator, Iterator
from statistics import fmean

import pytest

from pytest_nurb.counts import first_few
from pytest_nurb.durations import clock
from pytest_nurb.plugin.summary import Summary
from pytest_nurb.trial.coordinator import SharedState

_FIRST_LINE_S, _LINE_S = 15, 60
_PANEL_TRIALS = 8
_SAVE, _RESTORE, _ERASE_BELOW = "\x1b7", "\x1b8", "\x1b[J"
# These two scroll if they must, and unlike a newline they keep the column.
_DOWN, _UP = "\x1bD", "\x1bM"


class Screen:
    """Writes past pytest's capture, which holds stdout while a trial runs."""

    def __init__(self) -> None:
        self._out = os.dup(1)
        self.live = os.isatty(self._out) and os.environ.get("TERM") != "dumb"
        self._lock = threading.RLock()

    def say(self, text: str) -> None:
        with self.cleared():
            self._write(f"\nnurb: {text}\n")

    def show(self, lines: list[str]) -> None:
        """Draw below the cursor, and put it back where pytest left it."""
        columns, rows = os.get_terminal_size(self._out)
        lines = [line[: (columns or 80) - 1] for line in lines[: max(1, (rows or 24) - 2)]]
        room = _DOWN * len(lines) + _UP * len(lines)
        panel = "".join(f"{_DOWN}\r\x1b[2m{line}\x1b[0m" for line in lines)
        self._write(f"{_ERASE_BELOW}{room}{_SAVE}{panel}{_RESTORE}")

    @contextlib.contextmanager
    def cleared(self) -> Iterator[None]:
        with self._lock:
            self._write(_ERASE_BELOW * self.live)
            yield

    def _write(self, text: str) -> None:
        with self._lock, contextlib.suppress(OSError):
            os.write(self._out, text.encode(errors="replace"))


class Progress:
    def __init__(self, screen: Screen, shared: SharedState, summary: Summary) -> None:
        self.screen, self.shared, self.summary = screen, shared, summary
        self.started = time.monotonic()
        self.over = threading.Event()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, object, object]:
        self.started = time.monotonic()
        sys.stdout.flush()  # in a log, the header would come after our first lines
        ticker = threading.Thread(target=self._tick, args=[session], daemon=True)
        ticker.start()
        try:
            return (yield)
        finally:
            self.over.set()
            ticker.join()
            with self.screen.cleared():
                pass

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_logreport(self) -> Generator[None]:
        """pytest prints in each of these hooks."""
        with self.screen.cleared():
            return (yield)

    pytest_runtest_logstart = pytest_runtest_logfinish = pytest_runtest_logreport

    def _tick(self, session: pytest.Session) -> None:
        wait: float = 1 if self.screen.live else _FIRST_LINE_S
        while not self.over.wait(wait):
            wait = 1 if self.screen.live else _LINE_S
            if not (trials := self._trials()):
                continue
            status = self._status(session.testscollected)
            if self.screen.live:
                self.screen.show([f"nurb: {status}", *(f"  {each}" for each in trials)])
            else:
                self.screen.say(f"{status}; {', '.join(trials)}")

    def _status(self, total: int) -> str:
        rows, errors = self.summary.rows, self.summary.errors
        scores = f", mean {fmean(row.counted_score for row in rows):.3f}" if rows else ""
        return (
            f"{clock(time.monotonic() - self.started)} | {len(rows)} of {total} scored{scores}"
            f"{f' | {errors} in error' * bool(errors)} | {self.shared.spend}"
        )

    def _trials(self) -> list[str]:
        now, active = time.monotonic(), list(self.shared.activity.copy().items())
        lines = [f"{trial} {what} {clock(now - since)}" for trial, (what, since) in active]
        return first_few(lines, _PANEL_TRIALS)
