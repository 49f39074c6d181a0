"""Messages and folders between the controller and a remote worker, over xdist's own connection."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import execnet

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.files import printable
from pytest_nurb.harness.core.redaction.session import redact

CHUNK = 1 << 20
Message = tuple[Any, ...]
_END = ("end",)
_TURNS = 60


class Lost(Exception):
    """The other end is gone."""


class Silent(Lost):
    """It is connected, and says nothing."""


@dataclass(frozen=True)
class Connection:
    channel: execnet.Channel
    patience_s: float | None = None

    def send(self, *message: object) -> None:
        if message[0] == "failed":  # the other end does not know this one's secrets
            message = "failed", redact(str(message[1]))
        try:
            self.channel.send(message)
        except OSError as error:
            raise Lost from error

    def receive(self) -> Message:
        """Raises `MeasurementFailed` with the other end's words, if it could not do as asked."""
        try:
            message: Message = self._next()
        except self.channel.TimeoutError as error:
            raise Silent from error
        except (EOFError, OSError, execnet.RemoteError) as error:
            raise Lost from error
        if message[0] == "failed":
            raise MeasurementFailed(printable(message[1]))
        return message

    def _next(self) -> Message:
        """It waits in many turns, so that a freeze of this end uses up only one of them."""
        turn = self.patience_s and self.patience_s / _TURNS
        for _ in range(_TURNS - 1):
            with contextlib.suppress(self.channel.TimeoutError):
                return tuple(self.channel.receive(turn))
        return tuple(self.channel.receive(turn))

    def ask(self, *message: object) -> Message:
        self.send(*message)
        return self.receive()

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self.channel.close()

    def send_folder(self, top: Path, paths: Iterable[Path]) -> None:
        """Send what `walk` found. A link stays a link."""
        for path in paths:
            name = os.fsencode(path.relative_to(top))
            if path.is_symlink():
                self.send("link", name, os.fsencode(path.readlink()))
            elif path.is_dir():
                self.send("folder", name)
            else:
                self.send("file", name, bool(path.stat().st_mode & 0o100))
                with path.open("rb") as file:
                    while data := file.read(CHUNK):
                        self.send("data", data)
        self.send(*_END)

    def receive_folder(self, top: Path) -> None:
        entries = iter(self.receive, _END)
        try:
            unpack(entries, top)
        except (OSError, ValueError) as error:
            for _ in entries:  # or the rest would be taken for the next answer
                pass
            raise MeasurementFailed(f"could not take in {top}: {error}") from error


def unpack(entries: Iterator[Message], top: Path) -> None:
    """Make a new folder. Each entry is new, in a folder made here, so no link is ever followed."""
    top.mkdir(parents=True)
    folders, file = {top}, None
    for entry in entries:
        match entry:
            case ("data", bytes(data)) if file:
                with file.open("ab") as out:
                    out.write(data)
            case ("file", bytes(name), bool(executable)):
                file = _within(folders, top, name)
                file.touch(0o777 if executable else 0o666, exist_ok=False)
            case ("folder", bytes(name)):
                (folder := _within(folders, top, name)).mkdir()
                folders.add(folder)
            case ("link", bytes(name), bytes(target)):
                _within(folders, top, name).symlink_to(os.fsdecode(target))
            case _:
                raise ValueError(f"it is no part of a folder: {entry!r:.80}")


def _within(folders: set[Path], top: Path, name: bytes) -> Path:
    path = top / os.fsdecode(name)
    if path.parent not in folders or path.name == "..":
        raise ValueError(f"{name!r} leads out of it")
    return path
