"""The model's one tool.

mini-swe-agent's own runs `sh`, keeps all output in memory, and waits for background jobs.
"""

import contextlib
import os
import signal
import subprocess
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from .events import emit
from .settings import Settings

_LINGER_S = 2
"""How long output is awaited from a job that its command left in the background."""


class Shell:
    """Has the methods of a mini-swe-agent environment."""

    def __init__(self, settings: Settings, variables: Mapping[str, str]) -> None:
        self._settings, self._variables, self._project = settings, variables, Path.cwd()

    def execute(self, action: dict[str, Any]) -> dict[str, Any]:
        command, key = action["command"], action["tool_call_id"]
        emit("command_started", id=key, command=command)
        try:
            result = self._run(command)
        except (OSError, TypeError, ValueError) as error:  # too long, or not text
            result = _Result(f"The command could not start: {error}", 126)
        emit("command_ended", id=key, output=result.output, status=result.status)
        return {"output": result.output, "returncode": result.status, "exception_info": ""}

    def get_template_vars(self) -> dict[str, Any]:
        return {}

    def serialize(self) -> dict[str, Any]:
        return {}

    def _run(self, command: str) -> "_Result":
        process = subprocess.Popen(
            [self._variables["SHELL"], "-c", command],
            cwd=self._project,
            env=self._variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
            start_new_session=True,
        )
        output, note = _Output(self._settings.output_characters // 2), ""
        reader = threading.Thread(target=output.read, args=[process.stdout], daemon=True)
        reader.start()
        try:
            process.wait(self._settings.command_timeout_s)
        except subprocess.TimeoutExpired as late:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            note = f"\n[The command was stopped after {late.timeout:g} s.]"
        reader.join(_LINGER_S)
        return _Result(f"{output}{note}", process.wait())


@dataclass(frozen=True)
class _Result:
    output: str
    status: int


class _Output:
    """The start and the end of a stream of any length."""

    def __init__(self, half: int) -> None:
        self._half, self._size, self._start, self._end = half, 0, b"", b""

    def read(self, stream: IO[bytes]) -> None:
        with stream:
            while chunk := stream.read(65536):
                room = self._half - len(self._start)
                self._start += chunk[:room]
                self._end = (self._end + chunk[room:])[-self._half :]
                self._size += len(chunk)

    def __str__(self) -> str:
        left_out = self._size - 2 * self._half
        gap = f"\n[{left_out} bytes are left out.]\n".encode() if left_out > 0 else b""
        return (self._start + gap + self._end).decode(errors="replace")
