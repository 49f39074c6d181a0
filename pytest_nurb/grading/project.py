"""A project's files, wherever they come from: their digest, their texts and a copy of them."""

import hashlib
import io
import itertools
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.files import digest, walk
from pytest_nurb.grading.needed_files import environments_on_the_path, fitting, words_of
from pytest_nurb.runtime.protocol import MB
from pytest_nurb.task import Instance
from pytest_nurb.task.measurements import FILENAME

MAX_FILES = 10_000
MAX_BYTES = 256 * MB
_MOST_LISTED = 200_000

Source = Path | bytes


@dataclass(frozen=True)
class Project:
    """It names its files, and reads them only when it is asked to."""

    files: Mapping[str, Source]
    """By their names in the project."""
    folders: Sequence[str] = ()
    links: Mapping[str, str | None] = field(default_factory=dict)
    """Where each leads, from its own folder. One that leaves the project leads nowhere."""
    root: Path | None = None
    """The folder that it was found in, if it was."""
    left_out: Sequence[str] = ()
    """What that folder holds beyond the limits."""

    @classmethod
    def read(cls, instance: Instance, path: Path, without: Path | None = None) -> "Project":
        """Of a folder, or of a part's file. Raises `BadInput` if the part is past the limits."""
        if instance.task.several and path.is_file() and path.match(instance.part_path):
            path = path.parent.parent  # an assembly is nothing without its parts
        project = cls.of_folder(path, without) if path.is_dir() else cls._of_part(instance, path)
        if excess := project.excess(instance):
            raise BadInput(f"{path} {excess}")
        return project

    @classmethod
    def of_folder(cls, folder: Path, without: Path | None = None) -> "Project":
        root = folder.resolve()
        files: dict[str, Path] = {}
        links: dict[str, str | None] = {}
        folders = []
        # A folder with no parts is refused whatever else it holds, so that is done quickly.
        most = _MOST_LISTED if (root / "parts").is_dir() else MAX_FILES
        for path in itertools.islice(_listed(root, without, files), most):
            name = path.relative_to(root).as_posix()
            if path.is_symlink():
                inside = path.exists() and path.resolve().is_relative_to(root)
                links[name] = os.path.relpath(path.resolve(), path.parent) if inside else None
            elif path.is_dir():
                folders.append(name)
            else:
                files[name] = path
        whole = cls(files, folders, links, root)
        return whole._trimmed(words_of(files)) if whole._passed_limit() else whole

    @classmethod
    def of_names(cls, folder: Path, names: Iterable[str]) -> "Project":
        """Only these of a folder's files."""
        return cls({name: folder / name for name in names})

    @classmethod
    def of_texts(cls, instance: Instance, texts: Mapping[str, str | bytes]) -> "Project":
        """These files, written over the instance's starting project."""
        return cls({name: _encoded(text) for name, text in {**instance.fixture, **texts}.items()})

    @classmethod
    def _of_part(cls, instance: Instance, part: Path) -> "Project":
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
        return cls(files)

    def excess(self, instance: Instance) -> str | None:
        """The limit that it passes, if what is graded had to be left out or nothing could be."""
        graded = {instance.part_path, self.measurements_path, *instance.task.graded_files}
        if lost := sorted(graded.intersection(self.left_out)):
            return too_large(lost[0])
        return self._passed_limit()

    def _trimmed(self, words: set[str]) -> "Project":
        entries = [*self.files, *self.folders, *self.links]
        sizes = {name: size_of(source) for name, source in self.files.items()}
        kept = fitting(entries, sizes, words, MAX_FILES, MAX_BYTES)
        return replace(
            self,
            files={name: source for name, source in self.files.items() if name in kept},
            folders=[name for name in self.folders if name in kept],
            links={name: target for name, target in self.links.items() if name in kept},
            left_out=[name for name in entries if name not in kept],
        )

    def _passed_limit(self) -> str | None:
        if len(self.files) + len(self.folders) + len(self.links) > MAX_FILES:
            return f"has more than the limit of {MAX_FILES} files"
        if sum(map(size_of, self.files.values())) > MAX_BYTES:
            return f"is larger than the limit of {MAX_BYTES // MB} MB"
        return None

    def file(self, name: str) -> Source | None:
        """Links are followed, as long as they end at a file that a copy would hold."""
        if self.root is None:
            return self.files.get(name)
        path = self.root / name
        if not (path.is_file() and (real := path.resolve()).is_relative_to(self.root)):
            return None
        steps = [real, *real.parents][: len(real.relative_to(self.root).parts)]
        return None if any(map(irrelevant, steps)) else real

    @property
    def measurements_path(self) -> str:
        """nurb looks beside the part first."""
        return FILENAME if self.file(f"parts/{FILENAME}") is None else f"parts/{FILENAME}"

    def own_texts(self, instance: Instance) -> dict[str, str]:
        """Its part, graded files and measurements, as far as it has them."""
        paths = {name: name for name in (instance.part_path, *instance.task.graded_files)}
        if instance.task.several:  # the parts that it uses, and the modules that they share
            paths |= {n: n for n in sorted(self.files) if re.fullmatch(r"(parts/)?[^/]+\.py", n)}
        paths[FILENAME] = self.measurements_path
        found = {name: self.file(path) for name, path in paths.items()}
        return {name: text_of(source) for name, source in found.items() if source is not None}

    def digest(self) -> str:
        contents = {name: _sha256(source) for name, source in self.files.items()}
        contents |= {name: target for name, target in self.links.items() if target}
        return digest(*itertools.chain.from_iterable(sorted(contents.items())))

    def write(self, folder: Path) -> None:
        """A copy that grades the same."""
        parents = {name.rpartition("/")[0] for name in self.files}
        for name in {"", *self.folders, *parents}:
            (folder / name).mkdir(parents=True, exist_ok=True)
        for name, source in self.files.items():
            if isinstance(source, bytes):
                (folder / name).write_bytes(source)
            else:
                shutil.copyfile(source, folder / name)
        for name, target in self.links.items():
            if target:
                (folder / name).symlink_to(target)


def too_large(needed: str) -> str:
    return (
        f"needs {needed}, and with that it is larger than the limit of {MAX_BYTES // MB} MB "
        f"and {MAX_FILES} files"
    )


def _listed(root: Path, without: Path | None, files: Mapping[str, Path]) -> Iterator[Path]:
    """parts/ comes first. `files` are those that were given so far."""
    environments = []

    def skip(path: Path) -> bool:
        if path != without and _is_environment(path) and not path.is_symlink():
            environments.append(path)
        return path == without or irrelevant(path)

    if not root.is_dir():
        return
    parts = root / "parts"
    first = parts.is_dir() and not (parts.is_symlink() or parts == without or irrelevant(parts))
    if first:
        yield parts
        yield from walk(parts, skip)
    yield from walk(root, lambda path: (first and path == parts) or skip(path))
    for environment in environments_on_the_path(files, environments):
        yield environment
        yield from walk(environment, lambda path: path == without or irrelevant(path))


def irrelevant(path: Path) -> bool:
    return path.name in (".git", "__pycache__", "node_modules") or _is_environment(path)


def _is_environment(path: Path) -> bool:
    return (path / "pyvenv.cfg").exists()


def size_of(source: Source) -> int:
    return len(source) if isinstance(source, bytes) else source.stat().st_size


def text_of(source: Source) -> str:
    """Without its BOM, and with plain newlines."""
    with io.TextIOWrapper(_opened(source), encoding="utf-8-sig", errors="replace") as file:
        return file.read()


def _encoded(text: str | bytes) -> bytes:
    # A lone surrogate is then the part's syntax error, and not ours.
    return text if isinstance(text, bytes) else text.encode(errors="surrogatepass")


def _sha256(source: Source) -> str:
    with _opened(source) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _opened(source: Source) -> io.BytesIO | io.BufferedReader:
    return io.BytesIO(source) if isinstance(source, bytes) else source.open("rb")
