"""The folder of one attempt at a trial, read without following a link."""

import contextlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from pytest_nurb.files import read_text
from pytest_nurb.runs import layout
from pytest_nurb.runs.layout import Key
from pytest_nurb.runs.rows import Attempt, ErrorRow, Row, Session

RecordT = TypeVar("RecordT", bound=Attempt)
_MAX_BYTES = 16 * 1024**2


@dataclass(frozen=True)
class AttemptFolder:
    """A record that is missing, damaged or another trial's is `None`."""

    path: Path
    key: Key
    aside: str | None = None
    """Why it is kept beside its trial, such as `error` or `duplicate`."""

    @property
    def name(self) -> str:
        """From the run's folder."""
        return "/".join(self.path.parts[-3 if self.key.level is None else -4 :])

    def has(self, name: str) -> bool:
        return (self.path / name).exists() and not (self.path / name).is_symlink()

    @cached_property
    def session(self) -> Session | None:
        """A row holds all of its session too."""
        if self._saved_session or not self.row:
            return self._saved_session
        return Session(**self.row.model_dump(include=set(Session.model_fields)))

    @cached_property
    def row(self) -> Row | None:
        """With its witnesses, if it is this session's."""
        row = self._record(Row, layout.ROW)
        return row if row and row.session_id == (self._saved_session or row).session_id else None

    @cached_property
    def _saved_session(self) -> Session | None:
        return self._record(Session, layout.SESSION)

    @cached_property
    def error(self) -> ErrorRow | None:
        return self._record(ErrorRow, layout.ERROR)

    @cached_property
    def attempt(self) -> Attempt | None:
        """Whose it is, by whichever record it has."""
        return self.session or self._record(Attempt, layout.ATTEMPT) or self.error

    def _record(self, kind: type[RecordT], name: str) -> RecordT | None:
        file = self.path / name
        with contextlib.suppress(OSError, ValueError):
            if self.has(name) and file.is_file() and file.stat().st_size <= _MAX_BYTES:
                record = kind.model_validate_json(read_text(file))
                return record if record.key == self.key else None
        return None


def attempt_folders(run: Path) -> list[AttemptFolder]:
    found = []
    for path in sorted(path for each in layout.ATTEMPT_FOLDERS for path in run.glob(each)):
        name = path.relative_to(run)
        named = layout.parse_folder(name.as_posix())
        linked = any((run / each).is_symlink() for each in (name, *name.parents[:-1]))
        if named and not linked and path.is_dir():
            found.append(AttemptFolder(path, *named))
    return found
