"""A project as it stood when grading began. Each build gets its own copy."""

import contextlib
import itertools
from collections.abc import Iterable, Mapping
from pathlib import Path

from pytest_nurb.files import copy_paths, printable, walk
from pytest_nurb.runtime.protocol import MB
from pytest_nurb.task import Instance, Measurements
from pytest_nurb.task.measurements import FILENAME

MAX_FILES = 10_000
MAX_BYTES = 256 * MB
MAX_TEXT_BYTES = MB


class Rejected(Exception):
    """The part's own fault. The message is the plain reason for its 0."""

    def __str__(self) -> str:
        return printable(super().__str__())


class Candidate:
    def __init__(self, instance: Instance, project: Path) -> None:
        self.project = project = project.resolve()
        self.part = instance.part_path
        if not self._holds(self.part):
            others = sorted(path.name for path in project.glob("parts/*.py"))[:5]
            instead = f" (parts/ has {', '.join(others)})" if others else ""
            raise Rejected(f"no part at {self.part}{instead}")
        self._paths = self._contents()
        # nurb looks beside the part first.
        on_file = [name for name in (f"parts/{FILENAME}", FILENAME) if self._holds(name)]
        self._measurements_path = on_file[0] if on_file else FILENAME
        self.measurements = (
            Measurements(self._read(on_file[0])) if on_file else instance.measurements
        )
        self._missing = {n: text for n, text in instance.given.items() if not self._holds(n)}

    def texts(self, names: Iterable[str]) -> dict[str, str]:
        """Those of these files that the project has, and its measurements if it has any."""
        paths = {name: name for name in names} | {FILENAME: self._measurements_path}
        return {name: self._read(path) for name, path in paths.items() if self._holds(path)}

    def copy(self, folder: Path, measurements: Measurements, files: Mapping[str, str]) -> Path:
        """A throwaway copy, alone in a new folder that its build may write to."""
        project = folder / "project"
        copy_paths(self._paths, self.project, project)
        for link in (path for path in self._paths if path.is_symlink()):
            self._relink(link, project)
        written = {**self._missing, **files, self._measurements_path: measurements.text}
        for name, text in written.items():
            # What the agent put in a file's way stays there, and the part meets that.
            with contextlib.suppress(FileExistsError, NotADirectoryError):
                (file := project / name).parent.mkdir(parents=True, exist_ok=True)
                if not file.is_dir():
                    file.unlink(missing_ok=True)
                    file.write_text(text, encoding="utf-8")
        return project

    def _holds(self, name: str) -> bool:
        path = self.project / name
        return path.is_file() and path.resolve().is_relative_to(self.project)

    def _relink(self, link: Path, project: Path) -> None:
        """A link within the project points into the copy. Any other is dropped."""
        copy = project / link.relative_to(self.project)
        copy.unlink()
        if link.exists() and link.resolve().is_relative_to(self.project):
            copy.symlink_to(project / link.resolve().relative_to(self.project))

    def _contents(self) -> list[Path]:
        paths = list(itertools.islice(walk(self.project, irrelevant), MAX_FILES + 1))
        if len(paths) > MAX_FILES:
            raise Rejected(f"the project has more than the limit of {MAX_FILES} files")
        if sum(path.lstat().st_size for path in paths) > MAX_BYTES:
            raise Rejected(f"the project is larger than the limit of {MAX_BYTES // MB} MB")
        return paths

    def _read(self, name: str) -> str:
        path = self.project / name
        if path.stat().st_size > MAX_TEXT_BYTES:
            raise Rejected(f"{name} is larger than the limit of {MAX_TEXT_BYTES // MB} MB")
        return path.read_text(encoding="utf-8-sig", errors="replace")


def irrelevant(path: Path) -> bool:
    return path.name in (".git", "__pycache__", "node_modules") or (path / "pyvenv.cfg").exists()
