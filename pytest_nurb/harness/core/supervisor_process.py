"""The supervisor's process. It records an agent, and stops it at the cap or when pytest is gone."""

import contextlib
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
from pytest_nurb.harness.core.logins import KeychainLogin, Login
from pytest_nurb.harness.core.recorder import Recorder
from pytest_nurb.harness.core.session_clock import SessionClock
from pytest_nurb.harness.core.strays import MARK, SESSION_VARIABLE, end_strays
from pytest_nurb.harness.core.supervisor import EXIT, MAX_OUTPUT_BYTES, OVER, STDERR, Command, Exit
from pytest_nurb.processes import UNREADABLE, Family, adopt_orphans, descendants, end_descendants

_GRACE_S = 3
_POLL_S = 0.05
_ROUND_S = 0.2
_LONGEST_STOP_S = 60
"""Or the cap, if that is longer. An agent that stopped itself would be waited for for ever."""


class _Supervisor:
    def __init__(self, command: Command, transcript: IO[bytes], stderr: IO[bytes]) -> None:
        self.command, self.transcript, self.stderr = command, transcript, stderr
        self.root, self.record = Path(command.cwd).parent, Path(command.record)
        self.exit = Exit(code=-signal.SIGKILL, seconds=0)
        self.logins = [
            Login(Path(own), Path(copy), command.login_keys) for own, copy in command.logins.items()
        ]
        self.logins += [
            KeychainLogin(service, Path(copy), command.login_keys)
            for service, copy in command.keychain.items()
        ]
        self.recorder = Recorder(command, self.logins)
        self.cli: set[psutil.Process] = set()
        self.family = None if adopt_orphans() else Family()
        self.clock, self.next_round, self.is_stopped = SessionClock(), 0.0, False
        self.agent = self._start()

    def _start(self) -> "subprocess.Popen[bytes]":
        with contextlib.ExitStack() as files:
            marks = [files.enter_context((self.root / MARK).open("wb"))] if self.family else []
            # Pipes, so that the agent never holds the files and cannot rewrite its record.
            agent = subprocess.Popen(
                self.command.argv,
                env=self.command.environment,
                cwd=self.command.cwd,
                stdin=files.enter_context(Path(self.command.stdin).open("rb")),
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                pass_fds=[mark.fileno() for mark in marks],
                start_new_session=True,
            )
        assert agent.stdout
        assert agent.stderr
        self.recorder.listen(
            {agent.stdout.fileno(): self.transcript, agent.stderr.fileno(): self.stderr}
        )
        return agent

    def until_done(self) -> Exit:
        """Whatever goes wrong in clearing up, how the agent ended is on record."""
        try:
            while self.agent.poll() is None and not self._must_stop():
                self._make_round()
                self._record(_POLL_S)
            self.exit.seconds = self.clock.elapsed
            self.exit.resumed_at = self.clock.resumed_at
            if not self._ask_to_stop() and self.exit.stopped != "output":
                self.exit.stopped = None  # it had just ended of its own accord
            if self.agent.returncode is not None:
                self.exit.code = self.agent.returncode
        except BaseException:
            self._end_processes()
            raise
        try:
            self._end_processes()
        finally:
            while self._record(0) and not self._too_much():
                pass
            self.recorder.finish()
            self._note_arrival()
            # For the next run, in case nobody is left to read it from the pipe.
            with contextlib.suppress(OSError):
                write_whole(self.record / EXIT, json.dumps(asdict(self.exit)))
        with contextlib.suppress(OSError):  # it is tried again before the project is kept
            self.recorder.secrets.redact_project()
        return self.exit

    def _end_processes(self) -> None:
        try:
            if self.family:
                self.family.note(descendants())
            end_descendants(self.agent.pid)
            if self.family:
                self.family.end()
                end_strays(self.command.environment[SESSION_VARIABLE], self.root)
        finally:
            self._check_files()

    def _must_stop(self) -> bool:
        if select.select([sys.stdin], [], [], 0)[0]:
            self.exit.stopped = "abandoned"
        elif (self.record / OVER).exists():
            self.exit.stopped = "lingered"
        elif self.clock.elapsed >= self.command.timeout_s:
            self.exit.stopped = "cap"
        elif self.clock.stopped_for >= max(self.command.timeout_s, _LONGEST_STOP_S):
            self.exit.stopped = "frozen"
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
        if self.family:
            self.family.note(descendants())
        asked, self.is_stopped = False, False
        # An interrupt is for the CLI alone, which then reports what it spent.
        for process in self.cli if self.command.stop_signal == signal.SIGINT else self._tree():
            with contextlib.suppress(*UNREADABLE):
                if process.status() != psutil.STATUS_ZOMBIE:
                    process.send_signal(self.command.stop_signal)
                    asked = True
        deadline = self.clock.elapsed + _GRACE_S
        while self.agent.poll() is None and self.clock.elapsed < deadline and not self._too_much():
            self._record(_POLL_S)
        return asked or self.agent.returncode is None

    def _record(self, patience: float) -> bool:
        came = self.recorder.record(patience)
        self.exit.disk_full |= self.recorder.disk_full
        self.clock.tick(agent_stopped=self.is_stopped and not came)
        self._note_arrival()
        return came

    def _note_arrival(self) -> None:
        arrivals, now = self.exit.arrivals, round(self.clock.elapsed, 1)
        if self.exit.stopped or self.transcript.tell() == (arrivals[-1][1] if arrivals else 0):
            return
        if not arrivals:
            self._find_cli()
        elif arrivals[-1][0] == now:
            arrivals.pop()
        arrivals.append((now, self.transcript.tell(), self.stderr.tell()))

    def _make_round(self) -> None:
        if time.monotonic() < self.next_round:
            return
        self.next_round = time.monotonic() + _ROUND_S
        below = descendants()
        if self.family:
            self.family.note(below)
        self.is_stopped = self._is_held_up(below)
        self._check_files()

    def _is_held_up(self, below: list[psutil.Process]) -> bool:
        """Whether the CLI is stopped, as by SIGSTOP. A tool that is stopped is its own affair."""
        if not (stopped := set(filter(_is_stopped, below))):
            return False
        self._find_cli()
        # A shell may only be waiting for the real agent.
        within = _children_of(self.cli, below) if self.command.arguments[:1] == ["-c"] else []
        return not stopped.isdisjoint(self.cli) or bool(within and stopped.issuperset(within))

    def _check_files(self) -> None:
        for login in self.logins:
            self.recorder.read_logins()
            self.exit.login_changed |= login.synchronise()
        self.exit.disk_full |= not (has_room(self.root) and has_room(self.record))

    def _tree(self) -> list[psutil.Process]:
        """Without bubblewrap itself, which would take everything down with no grace."""
        below = descendants()
        return [each for each in below if not self._confined or _words(each) != self.command.argv]

    @property
    def _confined(self) -> bool:
        return len(self.command.argv) > len(self.command.arguments) + 1

    def _find_cli(self) -> None:
        """A launcher and the program that it starts both end with the CLI's arguments."""
        wanted = [word for word in self.command.arguments if word]
        for process in self._tree():
            words = [word for word in _words(process) if word]
            if words[-len(wanted) :] == wanted or process.pid == self.agent.pid:
                self.cli.add(process)
                with contextlib.suppress(*UNREADABLE):
                    line = self.recorder.secrets.redactor.text(" ".join([process.name(), *words]))
                    self.exit.processes[_own_id(process)] = line


def _words(process: psutil.Process) -> list[str]:
    with contextlib.suppress(*UNREADABLE):
        return process.cmdline()
    return []


def _is_stopped(process: psutil.Process) -> bool:
    with contextlib.suppress(*UNREADABLE):
        return process.status() == psutil.STATUS_STOPPED
    return False


def _children_of(parents: set[psutil.Process], among: list[psutil.Process]) -> list[psutil.Process]:
    ids, found = {parent.pid for parent in parents}, []
    for process in among:
        with contextlib.suppress(*UNREADABLE):
            found += [process] if process.ppid() in ids else []
    return found


def _own_id(process: psutil.Process) -> str:
    status = Path(f"/proc/{process.pid}/status")
    ids = re.findall(r"(?m)^NSpid:.*\s(\d+)$", status.read_text()) if status.exists() else []
    return str(ids[0] if ids else process.pid)


def _main() -> None:
    if not (line := sys.stdin.readline()).endswith("\n"):
        return
    command = Command(**json.loads(line))
    record = Path(command.record)
    with (
        os.fdopen(int(sys.argv[1]), "ab", buffering=0) as transcript,
        (record / STDERR).open("ab", buffering=0) as stderr,
    ):
        # It ends when pytest does. A stray `pkill python` must not cost a session.
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(number, lambda *_: None)
        ended = _Supervisor(command, transcript, stderr).until_done()
    print(json.dumps(asdict(ended)))


if __name__ == "__main__":
    _main()
