"""The files that make up a candidate: their digest, and a copy that grades the same."""

import contextlib
import hashlib
import itertools
import os
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.files import digest, walk
from pytest_nurb.grading.candidate import MAX_BYTES, MAX_FILES, irrelevant
from pytest_nurb.runtime.protocol import MB
from pytest_nurb.task import Instance
from pytest_nurb.task.measurements import FILENAME


@dataclass(frozen=True)
class Snapshot:
    files: dict[str, Path]
    """Each file or folder by its name in the project."""
    links: dict[str, str]
    """Where each link leads, from its own folder."""

    @classmethod
    def of(cls, instance: Instance, candidate: Path, without: Path | None = None) -> "Snapshot":
        """Of a project folder or a part's file. Raises `BadInput` past the grader's limits."""
        if candidate.is_dir():
            snapshot = cls._of_project(candidate.resolve(), without)
        else:
            snapshot = cls._of_part(instance, candidate)
        if sum(path.stat().st_size for path in snapshot.files.values()) > MAX_BYTES:
            raise BadInput(f"{candidate} is larger than the limit of {MAX_BYTES // MB} MB")
        return snapshot

    @classmethod
    def _of_project(cls, project: Path, without: Path | None) -> "Snapshot":
        found = walk(project, lambda path: path == without or irrelevant(path))
        paths = list(itertools.islice(found, MAX_FILES + 1))
        if len(paths) > MAX_FILES:
            raise BadInput(f"{project} has more than the limit of {MAX_FILES} files")
        files, links = {}, {}
        for path in paths:
            name = path.relative_to(project).as_posix()
            if not path.is_symlink():
                files[name] = path
            elif path.exists() and path.resolve().is_relative_to(project):  # as the grader does
                links[name] = os.path.relpath(path.resolve(), path.parent)
        return cls(files, links)

    @classmethod
    def _of_part(cls, instance: Instance, part: Path) -> "Snapshot":
        # Where nurb would look for this file's measurements.
        folders = [part.parent, *([part.parent.parent] if part.parent.name == "parts" else [])]
        on_file = [
            file
            for folder in folders
            if (file := folder / FILENAME).is_file()
            and file.resolve().is_relative_to(folders[-1].resolve())
        ]
        files = {instance.part_path: part} | ({FILENAME: on_file[0]} if on_file else {})
        # nurb takes the file of the same stem for a part's card.
        card, beside = instance.part_path.removesuffix(".py") + ".md", part.with_suffix(".md")
        if card in instance.task.graded_files and beside.is_file() and not beside.is_symlink():
            files[card] = beside
        return cls(files, {})

    def digest(self) -> str:
        contents = {name: _sha256(path) for name, path in self.files.items() if path.is_file()}
        return digest(*(text for pair in sorted((contents | self.links).items()) for text in pair))

    @contextlib.contextmanager
    def temporary(self) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(prefix="nurb-snapshot-") as scratch:
            self.write(Path(scratch, "project"))
            yield Path(scratch, "project")

    def write(self, project: Path) -> None:
        project.mkdir(parents=True)
        for name, path in self.files.items():
            (project / name).parent.mkdir(exist_ok=True)
            if path.is_dir():
                (project / name).mkdir()
            else:
                shutil.copyfile(path, project / name)
        for name, target in self.links.items():
            (project / name).symlink_to(target)


def own_texts(instance: Instance, project: Path) -> dict[str, str]:
    """Of a snapshot's project: its part, measurements and graded files, as far as it has them."""
    # nurb looks beside the part first, so that one is read last.
    names = {
        **{name: name for name in (instance.part_path, *instance.task.graded_files)},
        FILENAME: FILENAME,
        f"parts/{FILENAME}": FILENAME,
    }
    return {
        name: (project / path).read_text(encoding="utf-8-sig", errors="replace")
        for path, name in names.items()
        if (project / path).is_file()
    }


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
