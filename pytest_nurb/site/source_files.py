"""The files of a project that a page shows, whole or as a diff."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pytest_nurb.grading.project import Project, Source
from pytest_nurb.task.measurements import FILENAME

MAX_SOURCES = 12
MAX_SOURCE_BYTES = 100_000


@dataclass(frozen=True)
class SourceFile:
    name: str
    text: str
    whole: bool = True
    """False if only its start was read."""
    before: str = ""
    """What a diff sets it against."""


def changed_files(before: Mapping[str, str], files: Iterable[SourceFile]) -> list[SourceFile]:
    every = (replace(file, before=before.get(file.name, "")) for file in files)
    return [file for file in every if file.before.splitlines() != file.text.splitlines()]


def read_sources(project: Project, answer: Sequence[str]) -> list[SourceFile]:
    """The files of the answer first, then the project's modules, then its measurements."""
    paths = map(Path, [*project.files, *project.links])
    others = [path for path in paths if path.suffix == ".py" or path.name == FILENAME]
    others.sort(key=lambda path: (path.stem != Path(answer[0]).stem, path.name == FILENAME, path))
    names = dict.fromkeys([*answer, *map(str, others)])
    files = (read_source(name, project.file(name)) for name in names)
    return list(itertools.islice(filter(None, files), MAX_SOURCES))


def read_source(name: str, path: Source | None) -> SourceFile | None:
    if not (isinstance(path, Path) and path.is_file()):
        return None
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        text, more = file.read(MAX_SOURCE_BYTES), file.read(1)
    # Half a line could end in half a secret, which no rule would know.
    return SourceFile(name, text.rpartition("\n")[0] if more else text, whole=not more)
