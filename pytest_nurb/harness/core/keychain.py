"""A login in macOS's keychain, which is read and renewed outside the session."""

import getpass
import re
import shlex
import subprocess
from pathlib import Path

_NOT_FOUND = 44
_LONGEST_LINE = 4000  # `security -i` cuts a longer one short
_TIMEOUT_S = 30


def read_item(service: str) -> bytes | None:
    """Raises `OSError` if there may be one that cannot be read, as when the keychain is locked."""
    done = _security("find-generic-password", "-a", getpass.getuser(), "-s", service, "-w")
    if done.returncode == _NOT_FOUND:
        return None
    _require_success(done)
    text = done.stdout.strip()
    # It prints in hexadecimal whatever is not plain ASCII on one line.
    return bytes.fromhex(text.decode()) if re.fullmatch(rb"(?:[0-9a-f]{2})+", text) else text


def write_item(service: str, content: bytes) -> None:
    words = ["add-generic-password", "-U", "-a", getpass.getuser(), "-s", service]
    words += ["-X", content.hex()]
    # On stdin where that is possible, since any process can read another's arguments.
    line = f"{shlex.join(words)}\n".encode()
    done = _security("-i", stdin=line) if len(line) < _LONGEST_LINE else _security(*words)
    _require_success(done)


def hide_keychain(folder: Path) -> None:
    """First on PATH, this folder makes a CLI keep its login in a file, and open no dialogue."""
    folder.mkdir(exist_ok=True)
    (folder / "security").write_text(f"#!/bin/sh\nexit {_NOT_FOUND}\n")
    (folder / "security").chmod(0o755)


def _security(*arguments: str, stdin: bytes = b"") -> "subprocess.CompletedProcess[bytes]":
    try:
        return subprocess.run(
            ["security", *arguments], input=stdin, capture_output=True, timeout=_TIMEOUT_S
        )
    except subprocess.TimeoutExpired:
        raise TimeoutError("the keychain did not answer") from None


def _require_success(done: "subprocess.CompletedProcess[bytes]") -> None:
    if done.returncode:
        raise OSError(f"`security` exited with status {done.returncode}")
