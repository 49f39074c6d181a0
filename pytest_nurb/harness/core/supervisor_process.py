"""The supervisor's process. It records an agent, and stops it at the cap or when pytest is gone."""

import contextlib
import errno
import json
import os
import re
import select
import signal
import subprocess
import sys
import time
from dataclasses import asdict
from pathlib import Path
from typing import IO

import psutil

from pytest_nurb.files import has_room, write_whole
from pytest_nurb.harness.core.logins import Login
from pytest_nurb.harness.core.supervisor import (
    EXIT,
    MAX_OUTPUT_BYTES,
    SESSION_VARIABLE,
    STDERR,
    Command,
    Exit,
)
from pytest_nurb.processes import adopt_orphans, descendants, end_descendants, end_marked

_GRACE_S = 3
_POLL_S = 0.05
_ROUND_S = 0.2


class _Supervisor:
    def __init__(self, command: Command, transcript: IO[bytes], stderr: IO[bytes]) -> None:
        self.command, self.transcript, self.stderr = command, transcript, stderr
        self.exit = Exit(code=-signal.SIGKILL, seconds=0)
        self.logins = [Login(Path(own), Path(copy)) for own, copy in command.logins.items()]
        self.cli: set[psutil.Process] = set()
        self.started, self.next_round = time.monotonic(), 0.0
        # Pipes, so that the agent never holds the files and cannot rewrite its record.
        with Path(command.stdin).open("rb") as stdin:
            self.agent = subprocess.Popen(
                command.argv,
                env=command.environment,
                cwd=command.cwd,
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        assert self.agent.stdout
        assert self.agent.stderr
        self.sinks = {self.agent.stdout.fileno(): transcript, self.agent.stderr.fileno(): stderr}

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self.started

    def until_done(self) -> Exit:
        try:
            while self.agent.poll() is None and not self._must_stop():
                self._record(_POLL_S)
                self._make_round()
            self.exit.seconds = self.elapsed
            if not self._ask_to_stop() and self.exit.stopped != "output":
                self.exit.stopped = None  # it had just ended of its own accord
            if self.agent.returncode is not None:
                self.exit.code = self.agent.returncode
        finally:
            end_descendants(self.agent.pid)
            if sys.platform != "linux":  # where nothing adopts a process that detached itself
                end_marked(SESSION_VARIABLE, self.command.environment[SESSION_VARIABLE])
            self.next_round = 0
            self._make_round()
        while self._record(0) and not self._too_much():
            pass
        return self.exit

    def _must_stop(self) -> bool:
        if select.select([sys.stdin], [], [], 0)[0]:
            self.exit.stopped = "abandoned"
        elif self.elapsed >= self.command.timeout_s:
            self.exit.stopped = "cap"
        elif self._too_much():
            self.exit.stopped = "output"
        return bool(self.exit.stopped) or self.exit.disk_full

    def _too_much(self) -> bool:
        return self.transcript.tell() + self.stderr.tell() > MAX_OUTPUT_BYTES

    def _ask_to_stop(self) -> bool:
        """Says whether there was anything left to stop."""
        if self.agent.poll() is not None:
            return False
        self._find_cli()
        asked = False
        # An interrupt is for the CLI alone, which then reports what it spent.
        for process in self.cli if self.command.stop_signal == signal.SIGINT else self._tree():
            with contextlib.suppress(psutil.Error):
                if process.status() != psutil.STATUS_ZOMBIE:
                    process.send_signal(self.command.stop_signal)
                    asked = True
        deadline = self.elapsed + _GRACE_S
        while self.agent.poll() is None and self.elapsed < deadline and not self._too_much():
            self._record(_POLL_S)
        return asked or self.agent.returncode is None

    def _record(self, patience: float) -> bool:
        ready = select.select(list(self.sinks), [], [], patience)[0]
        for pipe in ready:
            if not (chunk := os.read(pipe, 1 << 20)):
                del self.sinks[pipe]
                continue
            try:
                while chunk:
                    chunk = chunk[self.sinks[pipe].write(chunk) :]
            except OSError as error:
                if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                    raise
                self.exit.disk_full = True
            if self.sinks[pipe] is self.transcript and not self.exit.stopped:
                self._note_arrival()
        return bool(ready)

    def _note_arrival(self) -> None:
        arrivals, now = self.exit.arrivals, round(self.elapsed, 1)
        if not arrivals:
            self._find_cli()
        elif arrivals[-1][0] == now:
            arrivals.pop()
        arrivals.append((now, self.transcript.tell(), self.stderr.tell()))

    def _make_round(self) -> None:
        if self.elapsed < self.next_round:
            return
        self.next_round = self.elapsed + _ROUND_S
        for login in self.logins:
            self.exit.login_changed |= login.synchronise()
        folders = (Path(self.command.cwd).parent, Path(self.command.record))
        self.exit.disk_full |= not all(has_room(folder) for folder in folders)

    def _tree(self) -> list[psutil.Process]:
        """Without bubblewrap itself, which would take everything down with no grace."""
        found = []
        for process in descendants():
            with contextlib.suppress(psutil.Error):
                if process.cmdline() != self.command.argv or not self._confined:
                    found.append(process)
        return found

    @property
    def _confined(self) -> bool:
        return len(self.command.argv) > len(self.command.arguments) + 1

    def _find_cli(self) -> None:
        """A launcher and the program that it starts both end with the CLI's arguments."""
        wanted = [word for word in self.command.arguments if word]
        for process in self._tree():
            with contextlib.suppress(psutil.Error, OSError):
                words = [word for word in process.cmdline() if word]
                if words[-len(wanted) :] == wanted or process.pid == self.agent.pid:
                    self.cli.add(process)
                    self.exit.processes[_own_id(process)] = " ".join([process.name(), *words])


def _own_id(process: psutil.Process) -> str:
    status = Path(f"/proc/{process.pid}/status")
    ids = re.findall(r"(?m)^NSpid:.*\s(\d+)$", status.read_text()) if status.exists() else []
    return str(ids[0] if ids else process.pid)


def _main() -> None:
    if not (line := sys.stdin.readline()).endswith("\n"):
        return
    command = Command(**json.loads(line))
    record = Path(command.record)
    adopt_orphans()
    with (
        os.fdopen(int(sys.argv[1]), "ab", buffering=0) as transcript,
        (record / STDERR).open("ab", buffering=0) as stderr,
    ):
        # It ends when pytest does. A stray `pkill python` must not cost a session.
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(number, lambda *_: None)
        supervisor = _Supervisor(command, transcript, stderr)
        report = json.dumps(asdict(supervisor.until_done()))
        # For the next run, in case nobody is left to read it from the pipe.
        with contextlib.suppress(OSError):
            write_whole(record / EXIT, report)
    print(report)


if __name__ == "__main__":
    _main()
