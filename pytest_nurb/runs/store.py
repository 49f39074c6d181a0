"""One run's folder. Any number of workers and runs may write to it at once."""

import contextlib
import fcntl
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from pytest_nurb.files import read_text, write_whole
from pytest_nurb.grading.grade import Record
from pytest_nurb.runs import layout
from pytest_nurb.runs.layout import Key
from pytest_nurb.runs.lines import as_line, numbered_lines, write_lines
from pytest_nurb.runs.reader import read_run
from pytest_nurb.runs.rows import ErrorRow, Row

Stored = TypeVar("Stored", bound=Record)


def load(kind: type[Stored], path: Path) -> Stored:
    return kind.model_validate_json(read_text(path))


def save(record: Record, path: Path) -> None:
    write_whole(path, record.model_dump_json(indent=2) + "\n")


@dataclass(frozen=True)
class RunFolder:
    path: Path

    @property
    def results(self) -> Path:
        return self.path / layout.RESULTS

    @property
    def errors(self) -> Path:
        return self.path / layout.ERRORS

    @property
    def unreadable(self) -> Path:
        return self.path / layout.UNREADABLE

    def trial(self, task: str, seed: int, number: int) -> Path:
        return self.path / Key(task, seed, number).folder

    def lock(self, name: str) -> FileLock:
        (locks := self.path / layout.LOCKS).mkdir(parents=True, exist_ok=True)
        return FileLock(locks / name)

    def running(self) -> list[str]:
        """The trials that a process is at work on."""
        locks = sorted((self.path / layout.LOCKS).glob("*-trial*"))
        return [f.name for f in locks if f.is_file() and not f.is_symlink() and _is_locked(f)]

    def append(self, row: Row | ErrorRow) -> None:
        path = self.results if isinstance(row, Row) else self.errors
        with self.lock("rows"), path.open("a+b") as file:
            # A line torn by a crash must not swallow this one.
            file.seek(max(0, file.tell() - 1))
            opening = b"" if file.read(1) in (b"", b"\n") else b"\n"
            file.write(opening + f"{as_line(row)}\n".encode())
            file.flush()
            os.fsync(file.fileno())

    def tidy(self, reported: Iterable[Row]) -> list[int]:
        """Rewrite results.jsonl in order, with one row for each trial, `reported` included.

        Another tool's lines stay as they are. Damaged ones move to unreadable.txt, and their
        numbers are returned.
        """
        with self.lock("rows"):
            run = read_run(self.path)
            ours = [line for line in run.lines if not line.adapted]
            stored = {(line.record.key, line.record.choice): line.record for line in ours}
            texts = {(line.record.key, line.record.choice): line.text for line in ours}
            for row in reported:
                was = stored.get((row.key, row.choice))
                if not was or (was.started_at <= row.started_at and _grade(was) != _grade(row)):
                    texts[row.key, row.choice] = as_line(row)
            damaged = [p for p in run.problems if p.file == self.results and not p.foreign]
            if damaged:
                earlier = [text for _, text in numbered_lines(self.unreadable)]
                write_lines(self.unreadable, [*earlier, *(each.text for each in damaged)])
            foreign = [text for _, text in run.foreign]
            write_lines(self.results, [*foreign, *(texts[key] for key in sorted(texts))])
        return [each.line for each in damaged if each.line]


def _grade(row: Row) -> tuple[str, str, float]:
    return row.session_id, row.benchmark_revision, row.score


def _is_locked(lock: Path) -> bool:
    """Opened only to read: taking the lock as a run does would write to its folder."""
    with contextlib.suppress(FileNotFoundError), lock.open("rb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False
