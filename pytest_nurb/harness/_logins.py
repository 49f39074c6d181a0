"""Keeping a session's copy of a login in step with the user's own.

A refresh spends the old token. If the new one stayed in a throwaway home, the user and every
other running session would be logged out.
"""

import contextlib
import fcntl
import json
import os
from collections.abc import Iterator
from pathlib import Path

_MAX_BYTES = 1024 * 1024


class Login:
    def __init__(self, own: Path, copy: Path) -> None:
        self._own, self._name = own.resolve(), copy.name
        copy.parent.mkdir(parents=True, exist_ok=True)
        # Held open, so that no link that the agent makes later can redirect us.
        self._copy_folder = os.open(copy.parent, os.O_RDONLY)
        self._agreed = self._own.read_bytes()
        _replace(self._copy_folder, self._name, self._agreed)

    def synchronise(self) -> bool:
        """Pass a renewed login either way. Says whether there was one."""
        with contextlib.suppress(OSError), _locked(self._own.parent) as own_folder:
            own, copy = self._own.read_bytes(), _read(self._copy_folder, self._name)
            if _renews(own, self._agreed):
                _replace(self._copy_folder, self._name, own)
                self._agreed = own
                return True
            if _renews(copy, self._agreed) and _tokens(copy) != _tokens(self._agreed):
                _replace(own_folder, self._own.name, copy)
                self._agreed = copy
                return True
        return False


def can_be_renewed(login: Path) -> bool:
    return bool(_tokens(login.read_bytes()))


def _renews(new: bytes, old: bytes) -> bool:
    """A file that is half written, blanked or logged out has lost a token, and is no renewal."""
    return new != old and bool(had := _tokens(old)) and had.keys() <= _tokens(new).keys()


def _tokens(text: bytes) -> dict[str, str]:
    def within(value: object, path: str) -> Iterator[tuple[str, str]]:
        for key, each in value.items() if isinstance(value, dict) else ():
            name = key.lower().replace("_", "").removesuffix("token")
            if name in ("access", "refresh") and isinstance(each, str) and each:
                yield f"{path}/{key}", each
            yield from within(each, f"{path}/{key}")

    try:
        return dict(within(json.loads(text), ""))
    except (ValueError, RecursionError):
        return {}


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
