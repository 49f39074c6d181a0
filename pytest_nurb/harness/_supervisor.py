"""Runs one agent, and ends its whole process tree: when it exits, at the cap, or when we die.

It is a process of its own that watches a pipe, because a killed pytest worker can clean up nothing.
"""

import contextlib
import json
import os
import select
import signal
import subprocess
import sys
import time
from dataclasses import asdict, dataclass
from pathlib import Path

import psutil

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.processes import adopt_orphans, end_descendants

_GRACE_S = 2


@dataclass(frozen=True)
class Command:
    argv: list[str]
    environment: dict[str, str]
    cwd: str
    stdin: str
    stdout: str
    stderr: str
    timeout_s: float


@dataclass(frozen=True)
class Exit:
    code: int
    capped: bool


def supervise(command: Command) -> Exit:
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        env={**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as supervisor:
        assert supervisor.stdin
        assert supervisor.stdout
        try:
            print(json.dumps(asdict(command)), file=supervisor.stdin, flush=True)
            agent, _, said = supervisor.stdout.read().partition("\n")
        finally:
            supervisor.stdin.close()
            supervisor.wait()
    said = said.strip().rpartition("\n")[2]
    if supervisor.returncode:
        if supervisor.returncode < 0 and agent.isdecimal():
            _end_session(int(agent))
        raise MeasurementFailed(f"could not run the agent: {said or 'its supervisor was killed'}")
    return Exit(**json.loads(said))


def _end_session(leader: int) -> None:
    """What can still be done for an agent whose supervisor was killed."""
    with contextlib.suppress(psutil.Error):
        for process in psutil.Process(leader).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                process.kill()
    with contextlib.suppress(ProcessLookupError):
        os.killpg(leader, signal.SIGKILL)


def _main() -> None:
    command = Command(**json.loads(sys.stdin.readline()))
    adopt_orphans()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("its supervisor was terminated"))
    with (
        Path(command.stdin).open("rb") as stdin,
        Path(command.stdout).open("ab") as stdout,
        Path(command.stderr).open("ab") as stderr,
    ):
        agent = subprocess.Popen(
            command.argv,
            env=command.environment,
            cwd=command.cwd,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            start_new_session=True,
        )
    print(agent.pid, flush=True)
    deadline = time.monotonic() + command.timeout_s
    try:
        while agent.poll() is None and time.monotonic() < deadline:
            if select.select([sys.stdin], [], [], 0.05)[0]:
                sys.exit("pytest is gone")
        if capped := agent.poll() is None:
            with contextlib.suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(agent.pid, signal.SIGTERM)
                agent.wait(_GRACE_S)
    finally:
        end_descendants(agent.pid)
    code = -signal.SIGKILL if agent.returncode is None else agent.returncode
    print(json.dumps(asdict(Exit(code, capped))))


if __name__ == "__main__":
    _main()
