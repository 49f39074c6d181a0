"""Which of a project's files a regrade needs.

Source is read by its words and not parsed: a part may not parse, or only in nurb's newer Python.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from pytest_nurb.errors import BadInput
from pytest_nurb.grading.project import irrelevant
from pytest_nurb.runs.layout import RESULTS, SESSION
from pytest_nurb.runtime.protocol import MB
from pytest_nurb.task import Instance
from pytest_nurb.task.measurements import FILENAME

MAX_FILES = 500
MAX_FILE_MB = 8
# A comment or a string. One that is never closed ends with its line or file.
LITERAL = re.compile(
    rb"(?s)#[^\r\n]*"
    rb"""|('''|"{3})(?:\\.?|(?!\1).)*+\1?"""
    rb"""|(['"])(?:\\\r\n|\\.?|(?!\2)[^\n])*+\2?"""
)

_DEEPEST = 20
_IMPORT = re.compile(r"(?:\bfrom[ \t]*([.\w]+)[ \t]+)?\bimport\b[ \t]*(\([^()]*\)|[^\r\n;]*)")
_WRITES = re.compile(rb"\b(?:export_\w+|write|save\w*)\(")
_COMPILED = re.compile(r"(?i)\.(pyc|pyd|so|dylib|zip|whl|egg)$")


def submitted_files(instance: Instance, project: Path) -> list[str]:
    """Every part, and what those need."""
    parts = sorted(f"parts/{path.name}" for path in project.glob("parts/*.py"))
    return _Closure(project).of([*_graded(instance), *parts])


def graded_files(instance: Instance, project: Path) -> list[str]:
    """The task's own part, and what that needs."""
    return _Closure(project).of(_graded(instance))


def _graded(instance: Instance) -> list[str]:
    return [instance.part_path, FILENAME, f"parts/{FILENAME}", *instance.task.graded_files]


class _Closure:
    def __init__(self, project: Path) -> None:
        self.project = project.resolve()
        self.files: set[str] = set()
        self.mentions: set[str] = set()
        self.folders = {".", "parts"}
        """Where a name may be looked up. A part can put any folder that it names on its path."""

    def of(self, names: list[str]) -> list[str]:
        tried: set[str] = set()
        pending = set(names)
        while pending:
            tried |= pending
            for name in pending:
                self._add(name)
            joined = (f"{folder}/{name}" for folder in self.folders for name in self.mentions)
            pending = set(map(os.path.normpath, joined)) - tried
        return sorted(self.files)

    def _add(self, name: str) -> None:
        path, steps = self.project / name, PurePosixPath(name).parts
        if not os.path.exists(path) or any(step.startswith(".") for step in steps):  # noqa: PTH110 - never raises
            return
        # Code that nobody could read, and names that would make a project look like a run.
        never = _COMPILED.search(path.name) or path.name.lower() in (RESULTS, SESSION)
        if never or not (real := path.resolve()).is_relative_to(self.project):
            return
        within = [real, *real.parents][: len(real.relative_to(self.project).parts)]
        if any(map(irrelevant, within)):
            return
        if path.is_dir():
            if real == path:  # a link to a folder above it would have no end
                self.folders.add(name)
        elif path.is_file():
            if path.stat().st_size > MAX_FILE_MB * MB:
                raise BadInput(f"{path} is larger than the limit of {MAX_FILE_MB} MB")
            self.files.add(name)
            if len(self.files) > MAX_FILES:
                raise BadInput(f"{self.project} needs more than the limit of {MAX_FILES} files")
            if name.endswith(".py"):
                self.folders.update(map(str, PurePosixPath(name).parents))
                self.mentions.update(_mentions(path.read_bytes()))


def _mentions(source: bytes) -> Iterator[str]:
    """Each relative path that its imports and strings could mean."""
    code = re.sub(r"\\\r?\n", " ", LITERAL.sub(b"''", source).decode(errors="replace"))
    for package, names in _IMPORT.findall(code):
        for name in ["", *re.findall(r"[\w.]+", names)]:
            yield from _module_files(f"{package}.{name}")
    for literal in LITERAL.finditer(source):
        text = os.fsdecode(literal[0][1:-1])
        line = source[max(0, literal.start() - 200) : literal.start()].rpartition(b"\n")[2]
        if literal[2] and re.fullmatch(r"[\w ./-]{1,200}", text) and not _WRITES.search(line):
            yield text.lstrip("/")
            if re.fullmatch(r"[\w.]+", text):  # as in nurb's `use("lid")`
                yield from _module_files(text)


def _module_files(module: str) -> Iterator[str]:
    steps = [step for step in module.split(".") if step][:_DEEPEST]
    yield "__init__.py"
    for count in range(1, len(steps) + 1):
        stem = "/".join(steps[:count])
        yield from (f"{stem}.py", f"{stem}/__init__.py")
