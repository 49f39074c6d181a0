"""One run's folder. Any number of workers and runs may write to it at once."""

import contextlib
import fcntl
import json
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from filelock import FileLock
from pydantic import ValidationError

from pytest_nurb.files import digest, read_text, write_whole
from pytest_nurb.grading.grade import WITNESSES, Record
from pytest_nurb.runs.finding import ERRORS, RESULTS
from pytest_nurb.runs.rows import ErrorRow, Row

Stored = TypeVar("Stored", bound=Record)


def run_label(harness: str, model: str, effort: str) -> str:
    label = f"{harness}-{model}-{effort}"
    safe = re.sub(r"[^A-Za-z0-9._-]", "_", label)[:120]
    # The digest keeps `a/b` and `a:b` apart.
    return safe if safe == label else f"{safe}-{digest(label)[:6]}"


def load(kind: type[Stored], path: Path) -> Stored:
    return kind.model_validate_json(read_text(path))


def save(record: Record, path: Path) -> None:
    write_whole(path, record.model_dump_json(indent=2) + "\n")


def read_lines(kind: type[Stored], path: Path) -> Iterator[Stored]:
    """Those lines of a .jsonl file that are of this kind."""
    for line in path.read_bytes().splitlines() if path.is_file() else ():
        with contextlib.suppress(UnicodeDecodeError, ValidationError):
            yield kind.model_validate_json(line.decode("utf-8-sig"))


def is_locked(lock: Path) -> bool:
    """Opened only to read: taking the lock as a run does would write to its folder."""
    with contextlib.suppress(FileNotFoundError), lock.open("rb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


@dataclass(frozen=True)
class RunFolder:
    path: Path

    @property
    def results(self) -> Path:
        return self.path / RESULTS

    @property
    def errors(self) -> Path:
        return self.path / ERRORS

    @property
    def unreadable(self) -> Path:
        return self.path / "unreadable.txt"

    def trial(self, task: str, seed: int, number: int) -> Path:
        return self.path / task / f"seed_{seed}" / f"trial_{number}"

    def lock(self, name: str) -> FileLock:
        (locks := self.path / ".locks").mkdir(parents=True, exist_ok=True)
        return FileLock(locks / name)

    def append(self, row: Row | ErrorRow) -> None:
        path = self.results if isinstance(row, Row) else self.errors
        with self.lock("rows"), path.open("a+b") as file:
            # A line torn by a crash must not swallow this one.
            file.seek(max(0, file.tell() - 1))
            opening = b"" if file.read(1) in (b"", b"\n") else b"\n"
            file.write(opening + _line(row).encode())
            file.flush()
            os.fsync(file.fileno())

    def has_error(self, session_id: str) -> bool:
        return any(error.session_id == session_id for error in read_lines(ErrorRow, self.errors))

    def tidy(self, reported: Iterable[Row]) -> list[int]:
        """Rewrite results.jsonl in order, with one row for each trial, `reported` included.

        Another tool's rows stay as they are. Lines that are not JSON objects move to
        unreadable.txt, and their line numbers are returned.
        """
        with self.lock("rows"):
            rows, foreign, unreadable = self._read()
            for row in reported:
                stored = rows.setdefault(row.key, row)
                if stored.started_at <= row.started_at and _grading(stored) != _grading(row):
                    rows[row.key] = row
            if unreadable:
                with self.unreadable.open("ab") as file:
                    file.writelines(line + b"\n" for line in unreadable.values())
            if rows or unreadable:
                lines = [*foreign, *(_line(rows[key]) for key in sorted(rows))]
                write_whole(self.results, "".join(lines))
        return list(unreadable)

    def _read(self) -> tuple[dict[tuple[str, int, int], Row], list[str], dict[int, bytes]]:
        rows, foreign, unreadable = {}, [], {}
        lines = self.results.read_bytes().splitlines() if self.results.exists() else []
        for number, line in enumerate(lines, 1):
            try:
                if not (text := line.decode("utf-8-sig").strip()):
                    continue
                Record.model_validate_json(text)
            except (UnicodeDecodeError, ValidationError):
                unreadable[number] = line
                continue
            try:
                row = Row.model_validate_json(text)
                rows[row.key] = row
            except ValidationError:
                foreign.append(text + "\n")
        return rows, foreign, unreadable


def _grading(row: Row) -> tuple[str, str]:
    return row.session_id, row.benchmark_revision


def _line(row: Row | ErrorRow) -> str:
    # A row from an earlier release gains no field by being rewritten.
    never_set = Row.model_fields.keys() - row.model_fields_set if isinstance(row, Row) else ()
    stored = row.model_dump(mode="json", exclude=WITNESSES | dict.fromkeys(never_set, True))
    # ASCII only, so that no reader's idea of a line break can split a row.
    return json.dumps(stored) + "\n"
