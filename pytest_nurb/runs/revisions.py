"""What decides whether two grades are comparable, and whether two agents saw the same.

Both revisions come from declared versions and from data, so that editing source moves neither.
"""

import json
import re
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pytest_nurb import grading
from pytest_nurb.files import digest, read_text
from pytest_nurb.harness import find_harness
from pytest_nurb.harness.core.base import Harness
from pytest_nurb.harness.core.registry import installed_harness
from pytest_nurb.runtime.environment import LOCK
from pytest_nurb.task import Instance, Task
from pytest_nurb.task.discovery import BUILTIN, REPAIR
from pytest_nurb.task.prompt import prompt

_BUILTIN = BUILTIN.resolve()
_MEASURING = {"occt": "cadquery-ocp", "cadquery": "cadquery", "manifold": "manifold3d"}
# Of all that nurb's lock pins, these decide its skill, its rules and the solids that it builds.
_BUILDING = ("nurb", "build123d", "cadquery-ocp-novtk")


def benchmark_revision(
    instance: Instance,
    harness: str | None = None,
    skill: str | None = None,
    nurb_requirement: str | None = None,
) -> str:
    """All that can change a score. With no harness that we know, it is `reference`'s."""
    return task_revision(instance.task, harness, skill, nurb_requirement)


def task_revision(
    task: Task[Any],
    harness: str | None = None,
    skill: str | None = None,
    nurb_requirement: str | None = None,
) -> str:
    """The `benchmark_revision` of every seed and level, for which no instance need be made."""
    parts = (
        task_version(task),
        grader_version(),
        _adapter(harness),
    )
    return _varied(digest(*parts), skill, nurb_requirement)


def session_revision(
    instance: Instance,
    harness: Harness,
    skill: str | None = None,
    nurb_requirement: str | None = None,
    allowed_hosts: Sequence[str] = (),
) -> str:
    """All that the agent sees. Correcting a check therefore costs a regrade, and no session."""
    files = [text for file in instance.fixture.items() for text in file]
    launch = f"{harness.name} {launch_digest(type(harness))}, {_nurb()}"
    seen = digest(prompt(instance), *files, launch, *harness.inputs(instance), *allowed_hosts)
    return _varied(seen, skill, nurb_requirement)


@cache
def launch_digest(harness: type[Harness]) -> str:
    return digest(json.dumps(harness.launch_data(), sort_keys=True))


@cache
def grader_version() -> str:
    """A library's patch release only mends it, so it splits no rows."""
    series = (f"{name} {'.'.join(full.split('.')[:2])}" for name, full in libraries().items())
    return ", ".join([f"grader {grading.VERSION}", *series])


@cache
def libraries() -> dict[str, str]:
    """The versions of those that measure a part."""
    # The binding's version is OCCT's, followed by its own.
    return {name: ".".join(version(dist).split(".")[:3]) for name, dist in _MEASURING.items()}


def source_digest(files: Iterable[Path]) -> str:
    named = sorted((file.name, read_text(file)) for file in files)
    return digest(*(text for pair in named for text in pair))


def task_version(task: Task[Any]) -> str:
    """A repair task's includes that of the task that it is made from."""
    base = task.base
    if task.version is None or (base and base.version is None):
        ignored = ("reference.py",) if base else ("reference.py", REPAIR)
        return _code_digest(task.folder, ignored)
    # A user's copy of a built-in task is another task, whatever it calls itself.
    owner = "" if task.folder.parent == _BUILTIN else "own "
    return f"{owner}{task.name} {task.version}" + (
        f" of {base.name} {base.version}" if base else ""
    )


@cache
def _code_digest(folder: Path, ignored: tuple[str, ...]) -> str:
    """Kept by folder, since a generated task is another object in each instance."""
    return source_digest(file for file in folder.glob("*.py") if file.name not in ignored)


@cache
def _adapter(name: str | None) -> str:
    harness = installed_harness(name or "") or find_harness("reference")
    return f"{harness.name} {harness.adapter_version}, {_nurb()}"


@cache
def _nurb() -> str:
    pins = dict(re.findall(r"(?m)^([\w-]+)==(\S+)", read_text(LOCK)))
    return ", ".join(f"{name} {pins[name]}" for name in _BUILDING)


def _varied(revision: str, skill: str | None, nurb_requirement: str | None) -> str:
    if not (skill or nurb_requirement):
        return revision
    return digest(revision, skill or "", nurb_requirement or "")
