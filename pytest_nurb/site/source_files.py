"""The files of a project that a page shows, whole or as a diff."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pytest_nurb.files import walk
from pytest_nurb.grading.project import MAX_FILES, irrelevant
from pytest_nurb.task.measurements import FILENAME

MAX_SOURCES = 12
MAX_SOURCE_BYTES = 100_000


@dataclass(frozen=True)
class SourceFile:
    name: str
    text: str
    whole: bool = True
    """False if only its start was read."""


@dataclass(frozen=True)
class ChangedFile:
    before: str
    after: SourceFile


def changed_files(before: Mapping[str, str], files: Sequence[SourceFile]) -> list[ChangedFile]:
    every = (ChangedFile(before.get(file.name, ""), file) for file in files)
    return [each for each in every if each.before.splitlines() != each.after.text.splitlines()]


def read_sources(project: Path, answer: Sequence[str], run: Path) -> list[SourceFile]:
    """The files of the answer first, then the project's modules, then its measurements."""
    found = itertools.islice(walk(project, irrelevant), MAX_FILES)
    others = [path for path in found if path.suffix == ".py" or path.name == FILENAME]
    others.sort(key=lambda path: (path.stem != Path(answer[0]).stem, path.name == FILENAME, path))
    names = dict.fromkeys([*answer, *(path.relative_to(project).as_posix() for path in others)])
    files = (read_source(project, name, run) for name in names)
    return list(itertools.islice(filter(None, files), MAX_SOURCES))


def read_source(folder: Path, name: str, run: Path) -> SourceFile | None:
    """`None` if it is missing, or if a link leads out of the run."""
    if not (path := folder / name).is_file() or not path.resolve().is_relative_to(run):
        return None
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        text, more = file.read(MAX_SOURCE_BYTES), file.read(1)
    # Half a line could end in half a secret, which no rule would know.
    return SourceFile(name, text.rpartition("\n")[0] if more else text, whole=not more)
