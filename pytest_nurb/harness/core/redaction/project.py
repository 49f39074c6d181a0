"""Redacting a project's files, so that its part builds just as before.

A secret is overwritten by as many letters, which fit wherever it did: in a string, a comment or
a binary file.
"""

import contextlib
import errno
import io
import os
import re
import shutil
import stat
import tokenize
import zlib
from collections.abc import Iterator
from pathlib import Path

from pytest_nurb.files import walk
from pytest_nurb.harness.core.redaction.redactor import Redactor, Span

_WINDOW = 4 * 1024 * 1024
_CODE = (tokenize.NAME, tokenize.OP, tokenize.NUMBER)
_VARIABLE = re.compile(r"([A-Z][A-Z\d_]*|\w+_proxy)=[^\s(]+$")
_LINE_BREAK = re.compile(rb"\\?\r?\n")


def redact_project(project: Path, redactor: Redactor) -> None:
    """No link is followed, and no file that has another name elsewhere is written to."""
    if not redactor.spellings or project.is_symlink() or not project.is_dir():
        return
    _allow(project)
    paths = []
    for path in walk(project, lambda path: not _allow(path)):
        paths.append(path)
        with contextlib.suppress(PermissionError):  # another user's, which a container left
            _redact_content(path, redactor)
    for path in reversed(paths):
        if (name := _masked_name(path.name, redactor)) != path.name:
            while os.path.lexists(path.with_name(name)):
                name += "x"
            path.rename(path.with_name(name))


def _redact_content(path: Path, redactor: Redactor) -> None:
    if path.is_symlink():
        if (target := _masked_name(str(path.readlink()), redactor)) != str(path.readlink()):
            path.unlink()
            path.symlink_to(target)
    elif path.is_file() and path.match("objects/??/*") and _compresses_secret(path, redactor):
        path.unlink()  # git would not accept it changed
    elif path.is_file() and (spans := list(_secrets_in(path, redactor))):
        if (status := path.stat()).st_nlink > 1 or not os.access(path, os.W_OK):
            draft = path.with_name(f".{os.urandom(8).hex()}")
            shutil.copyfile(path, draft)
            draft.chmod(stat.S_IMODE(status.st_mode) | 0o600)
            draft.replace(path)
        code = _code_of(path)
        with path.open("r+b") as file:
            for start, end in spans:
                secret = _read(file, start, end)
                if not _is_needed(secret, code):
                    file.seek(start)
                    file.write(_mask(secret))


def _secrets_in(path: Path, redactor: Redactor) -> Iterator[Span]:
    with path.open("rb", buffering=0) as file:
        start, done, size = 0, 0, os.fstat(file.fileno()).st_size
        while start < size:
            data = _read(file, start, start + _WINDOW + redactor.reach)
            for at, end in redactor.find(data):
                if start + end > done:  # the windows overlap
                    yield Span(start + at, done := start + end)
            start = _next_data(file.fileno(), start + _WINDOW, size)


def _next_data(file: int, start: int, size: int) -> int:
    """A sparse file can be far larger than its disk."""
    try:
        return os.lseek(file, start, os.SEEK_DATA)
    except OSError as error:
        return size if error.errno == errno.ENXIO else start


def _read(file: io.RawIOBase | io.BufferedRandom, start: int, end: int) -> bytes:
    file.seek(start)
    return file.read(end - start) or b""


def _code_of(path: Path) -> bytes:
    """A Python file without its strings, comments and spaces, and without any output of `env`."""
    code = []
    if path.suffix == ".py":
        with (
            contextlib.suppress(SyntaxError, ValueError, tokenize.TokenError),
            path.open("rb") as file,
        ):
            for token in tokenize.tokenize(file.readline):
                is_code = token.type in _CODE and not _VARIABLE.match(token.line)
                code.append(token.string.encode() if is_code else b"\n")
    return b"".join(code)


def _is_needed(secret: bytes, code: bytes) -> bool:
    """A key that was set to a word of the part's code, such as `RectangleRounded`, is no key."""
    return secret.replace(b" ", b"") in code and len(re.findall(rb"\d", secret)) < 3


def _compresses_secret(path: Path, redactor: Redactor) -> bool:
    with contextlib.suppress(zlib.error), path.open("rb") as file:
        return bool(redactor.find(zlib.decompressobj().decompress(file.read(_WINDOW), 8 * _WINDOW)))
    return False


def _masked_name(name: str, redactor: Redactor) -> str:
    masked = bytearray(os.fsencode(name))
    for start, end in redactor.find(bytes(masked)):
        masked[start:end] = _mask(bytes(masked[start:end]))
    return os.fsdecode(bytes(masked))


def _mask(secret: bytes) -> bytes:
    masked = bytearray(b"REDACTED".ljust(len(secret), b"x")[: len(secret)])
    for found in _LINE_BREAK.finditer(secret):
        masked[found.start() : found.end()] = found[0]
    return bytes(masked)


def _allow(path: Path) -> bool:
    """Undo an agent's `chmod`, as keeping the project will. Says whether it can be read."""
    if stat.S_ISLNK(mode := path.lstat().st_mode):
        return True
    wanted = 0o700 if stat.S_ISDIR(mode) else 0o400
    if mode & wanted != wanted:
        with contextlib.suppress(PermissionError):
            path.chmod(mode | wanted)
    return os.access(path, os.R_OK)
