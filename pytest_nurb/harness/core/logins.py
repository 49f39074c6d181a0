"""Keeping a session's copy of a login in step with the user's own.

A refresh spends the old token. If the new one stayed in a throwaway home, the user and every
other running session would be logged out.
"""

import contextlib
import fcntl
import json
import os
import re
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pytest_nurb.harness.core import keychain

BACKUP = ".before-trial"

_KEYCHAIN_ROUND_S = 5
_MAX_BYTES = 1024 * 1024
_TOKEN = r"(?i)(access|refresh)(_?token)?"
_RENEWED = r"(?i)^((access|refresh|id)(_?token)?|key|create_time|\w*expir\w*)$"


class Login:
    def __init__(self, own: Path, copy: Path, keys: Sequence[str] = ()) -> None:
        """With `keys`, the session gets only those entries of a JSON file."""
        self._own, self._name, self._keys = own.resolve(), copy.name, keys
        copy.parent.mkdir(parents=True, exist_ok=True)
        # Held open, so that no link that the agent makes later can redirect us.
        self._copy_folder = os.open(copy.parent, os.O_RDONLY)
        self._agreed = self._share(self._read_own())
        self._backed_up = False
        _replace(self._copy_folder, self._name, self._agreed)

    def read_copy(self) -> bytes:
        return _read(self._copy_folder, self._name)

    def synchronise(self) -> bool:
        """Pass a renewed login either way. Says whether there was one."""
        with contextlib.suppress(OSError), _locked(self._own.parent) as own_folder:
            own, copy = self._read_own(), self.read_copy()
            if renewed := _with_renewals(own, self._agreed, copy):
                self._save(own_folder, own, renewed)
                own = renewed
            # A file that is half written, blanked or logged out is no use to a session.
            if (share := self._share(own)) == self._agreed or not _entries(_parse(share)):
                return False
            _replace(self._copy_folder, self._name, share)
            self._agreed = share
            return True
        return False

    def _read_own(self) -> bytes:
        return self._own.read_bytes()

    def _share(self, own: bytes) -> bytes:
        if not self._keys:
            return own
        # Of a damaged file, there is no telling which part is whose.
        entries = parsed if isinstance(parsed := _parse(own), dict) else {}
        return json.dumps({key: entries[key] for key in self._keys if key in entries}).encode()

    def _save(self, folder: int, before: bytes, after: bytes) -> None:
        if not self._backed_up:  # an agent can put anything in its copy
            with contextlib.suppress(OSError):
                _replace(folder, f"{self._own.name}{BACKUP}", before)
            self._backed_up = True
        try:
            _replace(folder, self._own.name, after)
        except OSError:  # a container may mount the file alone
            with self._own.open("r+b") as file:
                file.write(after)
                file.truncate()


class KeychainLogin(Login):
    """The session gets a file, since the keychain would show it the user's other secrets too."""

    def __init__(self, service: str, copy: Path, keys: Sequence[str] = ()) -> None:
        self._service, self._looked = service, time.monotonic()
        super().__init__(Path.home() / service, copy, keys)  # only its folder is used, as a lock

    def synchronise(self) -> bool:
        # Each look starts a program.
        if self.read_copy() == self._agreed and time.monotonic() < self._looked + _KEYCHAIN_ROUND_S:
            return False
        self._looked = time.monotonic()
        return super().synchronise()

    def _read_own(self) -> bytes:
        return keychain.read_item(self._service) or b""

    def _save(self, folder: int, before: bytes, after: bytes) -> None:
        if not self._backed_up:
            with contextlib.suppress(OSError):
                keychain.write_item(f"{self._service}{BACKUP}", before)
            self._backed_up = True
        # On one line, which is how its owner expects `security` to print it.
        keychain.write_item(self._service, json.dumps(json.loads(after)).encode())


def can_be_renewed(login: Path) -> bool:
    return bool(_entries(_parse(login.read_bytes())))


def _with_renewals(own: bytes, agreed: bytes, copy: bytes) -> bytes | None:
    """The user's file with the tokens that the session renewed, and nothing more."""
    if copy == agreed:
        return None
    mine, before, theirs = _parse(own), _entries(_parse(agreed)), _entries(_parse(copy))
    changed = False
    for place, entry in _entries(mine).items():
        old, new = _tokens(before.get(place, {})), _tokens(theirs.get(place, {}))
        if _tokens(entry) == old != new and old.keys() <= new.keys():
            entry |= {key: v for key, v in theirs[place].items() if re.search(_RENEWED, key)}
            changed = True
    return json.dumps(mine, indent=2).encode() if changed else None


def _entries(value: object, place: str = "") -> dict[str, dict[str, Any]]:
    """Each object that holds tokens, by its place in the file."""
    if not isinstance(value, dict) or place.count("\0") > 4:
        return {}
    found = {place: value} if _tokens(value) else {}
    for key, each in value.items():
        found |= _entries(each, f"{place}\0{key}")
    return found


def _tokens(entry: dict[str, Any]) -> dict[str, str]:
    named = {key: each for key, each in entry.items() if re.fullmatch(_TOKEN, key)}
    return {key: each for key, each in named.items() if isinstance(each, str) and each}


def _parse(text: bytes) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[int]:
    handle = os.open(folder, os.O_RDONLY)
    try:
        with contextlib.suppress(OSError):  # NFS cannot lock a folder
            fcntl.flock(handle, fcntl.LOCK_EX)
        yield handle
    finally:
        os.close(handle)


def _read(folder: int, name: str) -> bytes:
    try:
        handle = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder)
        try:
            return os.read(handle, _MAX_BYTES)
        finally:
            os.close(handle)
    except OSError:
        return b""


def _replace(folder: int, name: str, text: bytes) -> None:
    draft = f".{name}.{os.urandom(4).hex()}"
    handle = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600, dir_fd=folder)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, name, src_dir_fd=folder, dst_dir_fd=folder)
    except OSError:
        os.unlink(draft, dir_fd=folder)
        raise
