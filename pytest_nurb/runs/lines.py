"""Reading a file of rows or errors. Every line is a record or a problem, whoever wrote it."""

import contextlib
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import ValidationError
from pydantic_core import from_json

from pytest_nurb.errors import BadInput
from pytest_nurb.files import write_whole
from pytest_nurb.grading.grade import WITNESSES
from pytest_nurb.inputs import complaints
from pytest_nurb.runs.layout import ERRORS
from pytest_nurb.runs.migration import as_error, as_row
from pytest_nurb.runs.rows import Attempt, ErrorRow, Row, Session

MAX_GB = 4
_UNDECODED = re.compile("[\udc80-\udcff]")

RecordT = TypeVar("RecordT", bound=Attempt, covariant=True)


@dataclass(frozen=True)
class Line(Generic[RecordT]):
    record: RecordT
    text: str
    """As it was stored, so that a copy gains and loses no field."""
    file: Path
    number: int | None
    """`None` for a record that has a file to itself."""
    adapted: bool = False
    """Whether it lacks fields that ours have, as a published row does."""
    replaces: "Line[Session] | None" = None
    """For a regraded row, the grade that it stands in for."""

    @property
    def fields(self) -> dict[str, Any]:
        return dict(json.loads(self.text))


@dataclass(frozen=True)
class Problem:
    file: Path
    line: int | None
    what: str
    text: str = ""
    foreign: bool = False
    """Whether it is a JSON object that another tool may have a use for."""

    def __str__(self) -> str:
        """With no more of its path than may be published."""
        return self.at(f"{self.file.parent.name}/{self.file.name}")

    def at(self, file: object) -> str:
        return f"{file}, line {self.line}: {self.what}" if self.line else f"{file}: {self.what}"


def read_lines(file: Path) -> Iterator[Line[Row] | Line[ErrorRow] | Problem]:
    for number, text in numbered_lines(file):
        yield _parse(text, file, number)


def numbered_lines(file: Path) -> Iterator[tuple[int, str]]:
    """Those that are not blank. Bytes that are not UTF-8 come as surrogates."""
    if not file.is_file():
        return
    if file.stat().st_size > MAX_GB * 1024**3:
        raise BadInput(f"{file} is larger than the limit of {MAX_GB} GB")
    with file.open(encoding="utf-8", errors="surrogateescape") as lines:
        for number, line in enumerate(lines, 1):
            # Files that were joined end to end keep a BOM each.
            if (text := line.lstrip("\ufeff").rstrip("\n")) and not text.isspace():
                yield number, text


def as_line(record: Session | ErrorRow) -> str:
    """Without its witnesses. A row that was read from a file gains no field."""
    as_read = isinstance(record, Session)
    # ASCII only, so that no reader's idea of a line break can split a row.
    return json.dumps(record.model_dump(mode="json", exclude=WITNESSES, exclude_unset=as_read))


def _parse(text: str, file: Path, number: int) -> Line[Row] | Line[ErrorRow] | Problem:
    if "\0" in text or (not text.isascii() and _UNDECODED.search(text)):
        return Problem(file, number, "it is not UTF-8 text", text)
    # A failed validation costs more than this search.
    if '"session_id"' in text:
        with contextlib.suppress(ValidationError):
            if file.name == ERRORS:
                return Line(ErrorRow.model_validate_json(text), text, file, number)
            return Line(Row.model_validate_json(text), text, file, number)
    return _adapt(text, file, number)


def _adapt(text: str, file: Path, number: int) -> Line[Row] | Line[ErrorRow] | Problem:
    try:
        fields = from_json(text)
    except ValueError:
        torn = text.lstrip().startswith("{") and not text.rstrip().endswith("}")
        return Problem(file, number, "it is torn off" if torn else "it is not JSON", text)
    if not isinstance(fields, dict):
        return Problem(file, number, "it is no JSON object", text)
    try:
        if file.name == ERRORS or str(fields.get("status")).strip().lower() == "error":
            return Line(ErrorRow.model_validate(as_error(fields)), text, file, number, adapted=True)
        return Line(Row.model_validate(as_row(fields)), text, file, number, adapted=True)
    except ValidationError as error:
        what = "; ".join(complaints(error)[:3])
        return Problem(file, number, what, text, foreign="session_id" not in fields)


def write_lines(file: Path, texts: Iterable[str]) -> None:
    """No file is made for no lines."""
    if (text := "".join(f"{each}\n" for each in texts)) or file.exists():
        write_whole(file, text)
