"""Running git and gh so that they can never wait for an answer, or reach another repository."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.files import printable

_PATIENCE_S = 120
_TRANSFER_S = 3600
_SILENT = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GIT_HTTP_LOW_SPEED_LIMIT": "1",
    "GIT_HTTP_LOW_SPEED_TIME": str(_PATIENCE_S),
    "GH_PROMPT_DISABLED": "1",
    "GH_NO_UPDATE_NOTIFIER": "1",
    "NO_COLOR": "1",
}
# A git hook or alias sets the first kind. The second would spoil gh's JSON.
_DROPPED = re.compile(
    r"GIT_(DIR|COMMON_DIR|\w*WORK_TREE|INDEX_FILE|\w*OBJECT_DIRECTOR\w+|NAMESPACE|SHALLOW_FILE)"
    r"|GH_FORCE_TTY|CLICOLOR_FORCE"
)
_GH_LOGS_IN = ("-c", "credential.helper=", "-c", "credential.helper=!gh auth git-credential")


class ToolFailed(BadInput):
    def __init__(self, message: str, status: int | None = None, output: str = "") -> None:
        super().__init__(message)
        self.status, self.output = status, output


def gh(*arguments: str, stdin: bytes = b"") -> str:
    return _run(["gh", *arguments], f"gh {arguments[0]}", stdin, _PATIENCE_S)


def git(folder: Path, *arguments: str, stdin: bytes = b"") -> str:
    command = ["git", "-C", str(folder), "-c", "safe.bareRepository=all", *_GH_LOGS_IN, *arguments]
    return _run(command, f"git {arguments[0]}", stdin, _TRANSFER_S)


def _run(command: list[str], name: str, stdin: bytes, patience_s: float) -> str:
    if not shutil.which(command[0]):
        raise ToolFailed(f"{command[0]} is not on PATH. Install it from your package manager")
    environment = {key: v for key, v in os.environ.items() if not _DROPPED.fullmatch(key)}
    with (
        tempfile.TemporaryDirectory() as nowhere,
        subprocess.Popen(
            command,
            cwd=nowhere,
            env=environment | _SILENT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,  # with no terminal to ask on, whatever it starts
        ) as process,
    ):
        try:
            said, complaint = process.communicate(stdin, patience_s)
        except subprocess.TimeoutExpired:
            raise ToolFailed(f"`{name}` gave no answer in {patience_s} s") from None
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGTERM)
    output = said.decode(errors="replace")
    if process.returncode:
        reason = printable(complaint.decode(errors="replace").replace("\r", "").strip()[-1500:])
        raise ToolFailed(f"`{name}` failed: {reason}", process.returncode, output)
    return output
