"""What a submission may hold. docs/submissions.md describes it."""

import shlex
from pathlib import Path

from pydantic import ValidationError

from pytest_nurb.inputs import complaints
from pytest_nurb.runs import layout
from pytest_nurb.runs.attempt_folder import AttemptFolder
from pytest_nurb.runs.lines import Line
from pytest_nurb.runs.reader import StoredRun
from pytest_nurb.runs.rows import Attempt, ErrorRow, Row
from pytest_nurb.runtime.protocol import MB

# GitHub refuses a file of 100 MB.
MAX_FILE_MB = 95
MAX_TOTAL_MB = 1024
MAX_FILES = 50_000
TOTAL_LIMIT = f"{MAX_TOTAL_MB} MB and {MAX_FILES} files"

_OF_A_TRIAL = (layout.INSTRUCTION, layout.TRANSCRIPT)
_RECORDS = (layout.ATTEMPT, layout.SESSION, layout.ROW)
_OF_AN_ATTEMPT = (*_RECORDS, layout.ERROR_TEXT, layout.TRANSCRIPT, layout.STDERR)


def is_published(run: StoredRun) -> bool:
    """Whether another tool wrote it. One line of theirs in a run of ours does not make it so."""
    theirs = run.trials and all(trial.line.adapted for trial in run.trials)
    return bool(theirs) and not (run.path / layout.SUBMISSION).exists()


def how_to_import(run: Path) -> str:
    return (
        "is a run that another tool published. Bring it in with "
        f"`pytest-nurb import {shlex.quote(str(run))} --out submissions`, which grades it again"
    )


def is_too_much(files: int, size: int) -> bool:
    return files > MAX_FILES or size > MAX_TOTAL_MB * MB


def attempt_files(folder: AttemptFolder) -> list[str]:
    """The paths in a submission of what it keeps from this folder, apart from the project."""
    if not folder.aside:
        return [f"{folder.key.folder}/{name}" for name in _OF_A_TRIAL]
    kept_as = f"{folder.key.folder}_{folder.aside}_{folder.name.rpartition('_')[2]}"
    return [f"{kept_as}/{name}" for name in _OF_AN_ATTEMPT]


def misfit(line: Line[Attempt]) -> str | None:
    """Why a line that the reader accepts is still not as a run writes it."""
    kind = ErrorRow if line.file.name == layout.ERRORS else Row
    try:
        record = kind.model_validate_json(line.text, strict=True)
    except ValidationError as error:
        return not_valid(error)
    if (line.fields["task"], line.fields["harness"]) != (record.task, record.harness):
        return f"must spell its task {record.task!r} and its harness {record.harness!r}"
    return None


def not_valid(error: ValidationError) -> str:
    return f"does not fit the schema: {'; '.join(complaints(error)[:5])}"
