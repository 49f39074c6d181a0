"""A project that has a part to build. Each build gets its own copy."""

import contextlib
import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from pytest_nurb.files import printable
from pytest_nurb.grading.grade import GateReason, Grade
from pytest_nurb.grading.project import Project, size_of, text_of, too_large
from pytest_nurb.runtime.protocol import MB, Shortage
from pytest_nurb.task import Instance, Measurements
from pytest_nurb.task.measurements import FILENAME
from pytest_nurb.task.prompt import IMPORTS

MAX_TEXT_BYTES = MB


class Rejected(Exception):
    """The part's own fault. The message says plainly why it scores 0."""

    def __init__(
        self,
        reason: GateReason,
        message: str,
        measurement: str | None = None,
        short_of: Shortage | None = None,
    ) -> None:
        super().__init__(printable(message))
        self.reason: GateReason = reason
        self.measurement = measurement and printable(measurement)
        self.short_of: Shortage | None = short_of

    def grade(self) -> Grade:
        return Grade.gated(str(self), self.reason, self.measurement)


class Candidate:
    def __init__(self, instance: Instance, project: Project | Path) -> None:
        self._project = project = (
            Project.of_folder(project) if isinstance(project, Path) else project
        )
        self.part, self.several = instance.part_path, instance.task.several is not None
        if project.file(self.part) is None:
            names = (
                re.fullmatch(r"parts/([^/]*\.py)", n) for n in (*project.files, *project.links)
            )
            others = sorted(name[1] for name in names if name)[:5]
            instead = f" (parts/ has {', '.join(others)})" if others else ""
            raise Rejected("no_part", f"no part at {self.part}{instead}")
        self._measurements_path = project.measurements_path
        own = self._text(self._measurements_path)
        if excess := project.excess(instance):
            raise Rejected("project_too_large", f"the project {excess}")
        self.measurements = instance.measurements if own is None else Measurements(own)
        self._missing = {n: text for n, text in instance.given.items() if project.file(n) is None}

    @cached_property
    def source(self) -> str | None:
        """The part's own file, unless it is too large to look through."""
        return self.code_of(self.part)

    @property
    def code_files(self) -> list[str]:
        names = (*self._project.files, *self._project.links)
        return [name for name in names if name.endswith(".py")]

    def code_of(self, name: str) -> str | None:
        file = self._project.file(name)
        return text_of(file) if file and size_of(file) <= MAX_TEXT_BYTES else None

    def texts(self, names: Iterable[str]) -> dict[str, str]:
        """Those of these files that the project has, and its measurements if it has any."""
        paths = {name: name for name in names} | {FILENAME: self._measurements_path}
        return {name: text for name, at in paths.items() if (text := self._text(at)) is not None}

    def imports(self, *packages: str) -> bool:
        """Whether its part's source imports one of these, as far as a glance shows."""
        return bool(
            re.search(rf"(?m)^(?:import|from) (?:{'|'.join(packages)})\b", self.source or "")
        )

    def explained(self, failure: Rejected) -> Rejected:
        """A build's failure, with what we know of its cause and the build did not."""
        said = str(failure)
        if failure.reason in ("missing_file", "missing_module", "os_error", "raised"):
            # Libraries have their own exceptions for a missing file, but each names it.
            words = set(re.findall(r"[\w.-]+", said))
            for name in self._project.left_out:
                last = name.rpartition("/")[2]
                module = failure.reason == "missing_module" and last.removesuffix(".py") in words
                if module or ("." in last and last in words):
                    return Rejected("project_too_large", f"the project {too_large(name)}")
        if failure.reason == "missing_module":
            return Rejected(failure.reason, f"{said}. {IMPORTS}")
        return failure

    def copy(self, folder: Path, measurements: Measurements, files: Mapping[str, str]) -> Path:
        """A throwaway copy, alone in a new folder that its build may write to."""
        self._project.write(project := folder / "project")
        written = {**self._missing, **files, self._measurements_path: measurements.text}
        for name, text in written.items():
            # What the agent put in a file's way stays there, and the part meets that.
            with contextlib.suppress(FileExistsError, NotADirectoryError):
                (file := project / name).parent.mkdir(parents=True, exist_ok=True)
                if not file.is_dir():
                    file.unlink(missing_ok=True)
                    file.write_text(text, encoding="utf-8")
        return project

    def _text(self, name: str) -> str | None:
        if (source := self._project.file(name)) is None:
            return None
        if size_of(source) > MAX_TEXT_BYTES:
            said = f"{name} is larger than the limit of {MAX_TEXT_BYTES // MB} MB"
            raise Rejected("file_too_large", said)
        return text_of(source)
