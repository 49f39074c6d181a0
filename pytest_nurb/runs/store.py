"""One run's folder. Any number of workers and runs may write to it at once."""

import contextlib
import fcntl
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from pytest_nurb.files import read_text, write_whole
from pytest_nurb.grading.grade import Record
from pytest_nurb.runs import layout
from pytest_nurb.runs.layout import Key
from pytest_nurb.runs.lines import Line, as_line, numbered_lines, write_lines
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

    def trial(self, task: str, seed: int, number: int, level: int | None = None) -> Path:
        if not (self.path / task).exists():
            # Its sessions must not be paid for again because a folder's name changed case.
            task = next((p.name for p in self.path.glob("*") if p.name.lower() == task), task)
        return self.path / Key(task, seed, number, level).folder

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

    def tidy(self, reported: Iterable[Row]) -> list[str]:
        """Rewrite results.jsonl in order, with one row for each trial, `reported` included.

        Another tool's lines stay as they are. Gives a note for each kind of line that it moved.
        """
        with self.lock("rows"):
            run = read_run(self.path)
            ours = [line for line in (*run.superseded, *run.lines) if not line.adapted]
            kept = {(e.record.key, e.record.choice): e for e in ours}
            for row in reported:
                was = (line := kept.get((row.key, row.choice))) and line.record
                if not was or (was.started_at <= row.started_at and _grade(was) != _grade(row)):
                    kept[row.key, row.choice] = Line(row, as_line(row), self.results, None)
            on_record = [
                *(e.record for e in kept.values()),
                *(f.row for f in run.folders if f.aside),
            ]
            grades = {row.session_id: row for row in on_record if row}
            displaced = [
                e for e in ours if not _is_covered(e.record, grades.get(e.record.session_id))
            ]
            damaged = [p for p in run.problems if p.file == self.results and not p.foreign]
            notes = [
                *self._move([(e.number, e.text) for e in displaced], layout.DUPLICATES),
                *self._move([(p.line, p.text) for p in damaged], layout.UNREADABLE),
            ]
            foreign = [text for _, text in run.foreign]
            write_lines(self.results, [*foreign, *(kept[key].text for key in sorted(kept))])
        return notes

    def _move(self, lines: Sequence[tuple[int | None, str]], name: str) -> Iterator[str]:
        if lines:
            earlier = [text for _, text in numbered_lines(self.path / name)]
            write_lines(self.path / name, [*earlier, *(text for _, text in lines)])
            numbers = ", ".join(str(number) for number, _ in lines[:10])
            yield f"Moved what does not count (line {numbers} of {layout.RESULTS}) to {name}"


def _is_covered(row: Row, kept: Row | None) -> bool:
    """Whether the run keeps this grade, or another grader's of the same session."""
    if not kept:
        return False
    return kept.benchmark_revision != row.benchmark_revision or kept.score == row.score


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
