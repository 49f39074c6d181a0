"""What a run has to bring into a merge. It is only read, and no link in it is followed."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.files import digest, walk
from pytest_nurb.runs import layout
from pytest_nurb.runs.attempt_folder import AttemptFolder
from pytest_nurb.runs.layout import Key, run_label
from pytest_nurb.runs.lines import Line, Problem, as_line, numbered_lines
from pytest_nurb.runs.reader import StoredRun, read_file, read_run
from pytest_nurb.runs.rows import Attempt, Row
from pytest_nurb.runs.shards import ShardNote, read_selections
from pytest_nurb.runs.store import RunFolder

_REGRADES = (layout.REGRADED, layout.NOT_REGRADED)
_JOINED = (
    *(layout.RESULTS, layout.ERRORS, layout.DUPLICATES, layout.UNREADABLE),
    *(layout.SHARD, layout.MERGED, *_REGRADES),
)


@dataclass(frozen=True)
class Copy:
    """One attempt at a trial, as one run holds it."""

    key: Key
    session_id: str
    attempt: Attempt | None = None
    folder: Path | None = None
    aside: str | None = None
    """Why it is kept beside its trial, if it is."""
    finished: bool = False
    row: Line[Row] | None = None
    contents: str | None = None
    """A digest of a folder that does not say whose it is."""


@dataclass
class Source:
    run: StoredRun
    duplicates: StoredRun
    selections: list[ShardNote]
    others: list[Path]
    """Files that are none of ours."""
    copies: list[Copy] = field(default_factory=list)

    @property
    def path(self) -> Path:
        return self.run.path

    @property
    def label(self) -> str | None:
        """What its own records call the run, whatever its folder was renamed to."""
        agents = {
            copy.attempt.choice: copy.attempt for copy in reversed(self.copies) if copy.attempt
        }
        labels = sorted(
            run_label(
                each.harness,
                each.model,
                each.effort,
                each.skill,
                each.nurb_requirement,
                each.allowed_hosts,
            )
            for each in agents.values()
        )
        if len(labels) > 1:
            raise BadInput(f"{self.path} mixes the sessions of {' and '.join(labels)}")
        return labels[0] if labels else None

    @property
    def problems(self) -> list[Problem]:
        return [*self.run.problems, *self.duplicates.problems]

    @property
    def unreadable(self) -> list[str]:
        earlier = [text for _, text in numbered_lines(self.path / layout.UNREADABLE)]
        return earlier + [each.text for each in self.problems if each.text and not each.foreign]

    def notices(self) -> Iterator[str]:
        for each in self.problems[:10]:
            kept = f". It is kept in {layout.UNREADABLE}" if each.text and not each.foreign else ""
            yield each.at(each.file) + kept
        if len(self.problems) > 10:
            yield f"{self.path} has {len(self.problems) - 10} more lines that are no rows"
        for name in (name for name in _REGRADES if (self.path / name).exists()):
            yield f"{self.path / name} is not joined. Regrade the merged run"


def read_source(path: Path) -> Source:
    if (path / layout.SUBMISSION).exists():
        raise BadInput(f"{path} is a submission, which holds only part of a run. Merge the run")
    if running := RunFolder(path).running():
        raise BadInput(f"{path} is still running {running[0]}. Wait for it")
    entries, run = list(_entries(path)), read_run(path)
    known = {*(folder.path for folder in run.folders), *(path / name for name in _JOINED)}
    others = [entry for entry in entries if entry not in known]
    source = Source(run, read_file(path / layout.DUPLICATES), read_selections(path), others)
    folders = [_of_folder(folder) for folder in run.folders if _visible(folder.path)]
    source.copies = _paired(folders, list(_of_lines(source)))
    return source


def contents_digest(path: Path) -> str:
    def stamp(each: Path) -> str:
        if each.is_symlink():
            return str(each.readlink())
        if each.is_dir():
            return ""
        with each.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    paths = sorted(walk(path)) if path.is_dir() else [path]
    return digest(*(f"{each.relative_to(path)}:{stamp(each)}" for each in paths))


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith("."))


def _entries(folder: Path) -> Iterator[Path]:
    """Files, and trials' folders as wholes."""
    for path in _visible(folder):
        if path.is_symlink():
            raise BadInput(f"{path} is a link, which merge does not follow. Put a copy there")
        if path.is_dir() and not re.match(r"trial_\d", path.name):
            yield from _entries(path)
        elif path.is_dir() or path.is_file():
            yield path


def _of_folder(folder: AttemptFolder) -> Copy:
    key, aside = folder.key, folder.aside
    if not (attempt := folder.attempt):
        contents = digest(str(key), contents_digest(folder.path))
        return Copy(key, contents, folder=folder.path, aside=aside, contents=contents)
    row = folder.row if aside != "outdated" else None
    line = Line(row, as_line(row), folder.path / layout.ROW, None) if row else None
    finished = bool(row) or folder.has(layout.SESSION)
    if not (finished or aside) and folder.error:
        aside = folder.error.aside
    return Copy(key, attempt.session_id, attempt, folder.path, aside, finished, line)


def _of_lines(source: Source) -> Iterator[Copy]:
    """Those that count come last."""
    counted = source.run.lines
    lines = [*source.run.superseded, *source.duplicates.lines, *counted]
    outdated = {line.record.session_id for line in source.run.superseded}
    outdated -= {line.record.session_id for line in counted}
    for line in (line for line in lines if not line.adapted):
        row, aside = line.record, "outdated" if line.record.session_id in outdated else None
        yield Copy(row.key, row.session_id, row, aside=aside, finished=True, row=line)


def _paired(folders: list[Copy], rows: list[Copy]) -> list[Copy]:
    """Each folder with its line, and then the lines that have no folder."""
    by_session, by_trial = {(r.key, r.session_id): r for r in rows}, {r.key: r for r in rows}
    copies = []
    for copy in folders:
        nameless = by_trial.get(copy.key) if copy.contents and not copy.aside else None
        if row := by_session.pop((copy.key, (nameless or copy).session_id), None):
            aside = copy.aside or row.aside
            copy = replace(row, folder=copy.folder, aside=aside, contents=copy.contents)
        copies.append(copy)
    return [*copies, *by_session.values()]
