"""Which of a project's files a regrade needs.

Source is read by its words and not parsed: a part may not parse, or only in nurb's newer Python.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from pytest_nurb.errors import BadInput
from pytest_nurb.grading.project import Project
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
_COMPILED = (".pyc", ".pyd", ".so", ".dylib", ".zip", ".whl", ".egg")


def submitted_files(instance: Instance, project: Path) -> list[str]:
    """Every part, and what those need."""
    parts = sorted(f"parts/{path.name}" for path in project.glob("parts/*.py"))
    return _with_needs(project, [*_graded(instance), *parts])


def graded_files(instance: Instance, project: Path) -> list[str]:
    """The task's own part, and what that needs."""
    return _with_needs(project, _graded(instance))


def _graded(instance: Instance) -> list[str]:
    return [instance.part_path, FILENAME, f"parts/{FILENAME}", *instance.task.graded_files]


def _with_needs(folder: Path, names: list[str]) -> list[str]:
    project, pending = Project.of_folder(folder), set(names)
    files: set[str] = set()
    tried: set[str] = set()
    mentions: set[str] = set()
    # Where a name may be looked up. A part can put any folder that it names on its path.
    folders = {".", "parts"}
    while pending:
        tried |= pending
        for name in filter(_may_be_submitted, pending):
            if name in project.folders:
                folders.add(name)
            elif os.path.exists(path := folder / name) and project.file(name):  # noqa: PTH110 - never raises
                if path.stat().st_size > MAX_FILE_MB * MB:
                    raise BadInput(f"{path} is larger than the limit of {MAX_FILE_MB} MB")
                files.add(name)
                if len(files) > MAX_FILES:
                    raise BadInput(f"{folder} needs more than the limit of {MAX_FILES} files")
                if name.endswith(".py"):
                    folders.update(map(str, PurePosixPath(name).parents))
                    mentions.update(_mentions(path.read_bytes()))
        joined = (f"{each}/{name}" for each in folders for name in mentions)
        pending = set(map(os.path.normpath, joined)) - tried
    return sorted(files)


def _may_be_submitted(name: str) -> bool:
    """Not code that nobody could read, nor a name that would make a project look like a run."""
    path = PurePosixPath(name.lower())
    hidden = any(step.startswith(".") for step in path.parts)
    return not (hidden or path.suffix in _COMPILED or path.name in (RESULTS, SESSION))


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
