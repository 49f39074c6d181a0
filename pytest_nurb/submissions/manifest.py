"""submission.json, which says what a submission holds and gives it its name."""

import json
from collections.abc import Iterator
from typing import Self

from pydantic import Field, ValidationError

from pytest_nurb.files import digest
from pytest_nurb.grading.grade import Record
from pytest_nurb.runs.layout import RESULTS, SUBMISSION, run_label
from pytest_nurb.runs.reader import StoredRun
from pytest_nurb.runs.store import load
from pytest_nurb.submissions.contents import not_valid
from pytest_nurb.submissions.findings import Finding

SCHEMA_VERSION = 1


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
    imported_from: str | None = Field(default=None, exclude_if=lambda name: name is None)

    @classmethod
    def of(cls, run: StoredRun) -> Self:
        rows = run.rows
        return cls(
            schema_version=SCHEMA_VERSION,
            harness=rows[0].harness,
            model=rows[0].model,
            effort=rows[0].effort,
            sessions={row.key.folder: row.session_id for row in rows},
            errors=len(run.errors),
            attempts=sorted(folder.name for folder in run.folders if folder.aside),
            imported_from=rows[0].imported_from,
        )

    @property
    def name(self) -> str:
        identity = digest(*sorted(self.sessions.values()))
        origin = "-imported" if self.imported_from else ""
        return f"{run_label(self.harness, self.model, self.effort)}{origin}-{identity}"


def mismatches(submission: StoredRun) -> Iterator[Finding]:
    """Where a submission differs from its manifest."""
    file = submission.path / SUBMISSION
    try:
        manifest = load(Manifest, file)
    except ValidationError as error:
        yield Finding(file, not_valid(error))
        return
    except (OSError, UnicodeDecodeError):
        yield Finding(file, "is missing or unreadable. `pytest-nurb submit` writes it")
        return
    if manifest.schema_version > SCHEMA_VERSION:
        yield Finding(file, "was written by a later release. Update pytest-nurb")
        return
    if submission.path.resolve().name != manifest.name:
        yield Finding(submission.path, f"must be called {manifest.name}")
    if not submission.rows:
        return
    actual = Manifest.of(submission)
    for folder in sorted(manifest.sessions | actual.sessions):
        listed, has = manifest.sessions.get(folder), actual.sessions.get(folder)
        if listed != has:
            said = f"lists {listed or 'no session'} for {folder}, and {RESULTS} has"
            yield Finding(file, f"{said} {has or 'none'}")
    for line in (*submission.lines, *submission.errors):
        if (line.record.model, line.record.effort) != (manifest.model, manifest.effort):
            yield Finding.at(line, f"its model or effort is not that of {SUBMISSION}")
    for line in submission.lines:
        if line.record.imported_from != actual.imported_from:
            yield Finding.at(line, "its imported_from is not that of the first row")
    for name in ("harness", "errors", "attempts", "imported_from"):
        listed, has = (json.dumps(getattr(each, name)) for each in (manifest, actual))
        if listed != has:
            yield Finding(file, f"{name} is {listed}, and the submission has {has}")
