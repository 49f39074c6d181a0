"""Finished work, a line each, kept so that a kill loses none of it."""

import contextlib
import json
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from pytest_nurb.files import write_whole

Line = dict[str, Any]


class Journal:
    """The caller holds the folder's lock. Of two lines with one key, the later wins."""

    def __init__(
        self, path: Path, key: Callable[[Line], str], stored: Iterable[Line] | None = None
    ) -> None:
        """`stored` is what the file holds, where it has a reader of its own."""
        self._path, self._key, self._lock = path, key, threading.Lock()
        self.lines: dict[str, Line] = {}
        for line in _read(path) if stored is None else stored:
            with contextlib.suppress(LookupError, TypeError):
                self.lines[key(line)] = line

    def keep(self, keys: Iterable[str]) -> None:
        """Rewrite the file with only these, in this order. It must come before any `add`."""
        self.lines = {key: self.lines[key] for key in keys if key in self.lines}
        write_lines(self._path, self.lines.values())

    def add(self, line: Line) -> None:
        with self._lock, self._path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(line) + "\n")
            file.flush()
            os.fsync(file.fileno())
            self.lines[self._key(line)] = line


def _read(path: Path) -> Iterator[Line]:
    for text in path.read_bytes().splitlines() if path.is_file() else ():
        # A torn line costs only its own grade.
        with contextlib.suppress(ValueError):
            yield json.loads(text)


def write_lines(path: Path, lines: Iterable[Line]) -> None:
    # ASCII only, so that no reader's idea of a line break can split a line.
    write_whole(path, "".join(json.dumps(line) + "\n" for line in lines))
