"""What a submission's folder holds. docs/submissions.md describes it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic

from pydantic import ValidationError

from pytest_nurb.files import digest, printable
from pytest_nurb.grading.grade import Record
from pytest_nurb.harness._supervisor import STDERR, TRANSCRIPT
from pytest_nurb.inputs import complaints
from pytest_nurb.runs.rows import Attempt, ErrorRow, Row
from pytest_nurb.runs.store import Stored, run_label

SCHEMA_VERSION = 1
MANIFEST, INSTRUCTION = "submission.json", "instruction.txt"
TRIAL_FILES = (INSTRUCTION, TRANSCRIPT)
ATTEMPT_FILES = ("attempt.json", "session.json", "row.json", "error.txt", TRANSCRIPT, STDERR)
TRIAL_FOLDER = re.compile(r"([a-z][a-z0-9_]*)/seed_(\d{1,20})/trial_(\d{1,9})(?:_([a-z]+)_\d+)?")
# GitHub refuses a file of 100 MB.
MAX_FILE_MB = 95
MAX_TOTAL_MB = 1024
MAX_FILES = 50_000


class Manifest(Record):
    schema_version: int
    harness: str
    model: str
    effort: str
    sessions: dict[str, str]
    """The id of each scored session, by its trial's folder."""
    errors: int
    attempts: list[str]
    """The folder of each attempt that gave no score."""

    @classmethod
    def of(
        cls, rows: Sequence[Row], errors: Sequence[ErrorRow], attempts: Sequence[str]
    ) -> "Manifest":
        return cls(
            schema_version=SCHEMA_VERSION,
            harness=rows[0].harness,
            model=rows[0].model,
            effort=rows[0].effort,
            sessions={folder_of(row): row.session_id for row in rows},
            errors=len(errors),
            attempts=sorted(attempts),
        )

    @property
    def name(self) -> str:
        identity = digest(*sorted(self.sessions.values()))
        return f"{run_label(self.harness, self.model, self.effort)}-{identity}"


@dataclass(frozen=True)
class Finding:
    file: Path
    message: str
    line: int | None = None

    def __str__(self) -> str:
        where = f"{self.file}:{self.line}" if self.line else self.file
        return printable(f"{where}: {self.message}").replace("\n", "\\n")


@dataclass(frozen=True)
class Lines(Generic[Stored]):
    """A .jsonl file, by line number."""

    file: Path
    records: dict[int, Stored]
    texts: dict[int, bytes]
    unreadable: list[Finding]

    @classmethod
    def read(cls, kind: type[Stored], file: Path) -> "Lines[Stored]":
        lines = cls(file, {}, {}, [])
        for number, line in enumerate(file.read_bytes().splitlines() if file.is_file() else (), 1):
            if text := line.removeprefix(b"\xef\xbb\xbf").strip():
                try:
                    lines.records[number] = kind.model_validate_json(text, strict=True)
                    lines.texts[number] = text
                except ValidationError as error:
                    lines.unreadable.append(Finding(file, not_valid(error), number))
        return lines

    def __iter__(self) -> Iterator[Stored]:
        return iter(self.records.values())


def not_valid(error: ValidationError) -> str:
    return f"does not fit the schema: {'; '.join(complaints(error)[:5])}"


def folder_of(attempt: Attempt) -> str:
    return f"{attempt.task}/seed_{attempt.seed}/trial_{attempt.trial}"


def trial_folders(run: Path) -> list[str]:
    """Those of trials, and of attempts kept aside. None is reached through a link."""
    found = (path for path in run.glob("*/seed_*/trial_*") if path.is_dir())
    names = (path.relative_to(run).as_posix() for path in found)
    return sorted(name for name in names if TRIAL_FOLDER.fullmatch(name) and is_inside(run, name))


def is_aside(folder: str) -> bool:
    return not re.search(r"/trial_\d+$", folder)


def is_inside(run: Path, name: str) -> bool:
    """Whether it exists, with no link on the way to it."""
    return (run / name).exists() and (run / name).resolve() == run.resolve() / name
