"""Digests of what can change a score, and of what an agent saw."""

import inspect
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from pytest_nurb.files import digest, read_text
from pytest_nurb.harness._base import Harness
from pytest_nurb.runtime.environment import LOCK
from pytest_nurb.task import Instance

_PACKAGE = Path(__file__).parents[1]
_GRADER = ("geometry", "task", "runtime", "grading")


def benchmark_revision(instance: Instance, harness: Harness) -> str:
    """The task, the grader, the adapter, and the lock, whose hashes pin nurb and its skill."""
    return digest(_task(instance.task.folder), _grader(), _adapter(type(harness)))


def session_revision(instance: Instance, harness: Harness, prompt: str) -> str:
    """Leaves the grader out, so that correcting a check costs a regrade and no session."""
    fixture = [text for file in instance.fixture.items() for text in file]
    return digest(prompt, *fixture, _adapter(type(harness)), *harness.inputs(instance))


@cache
def _task(folder: Path) -> str:
    return _sources(file for file in folder.glob("*.py") if file.name != "reference.py")


@cache
def _grader() -> str:
    return digest(*(_sources((_PACKAGE / room).glob("*.py")) for room in _GRADER))


@cache
def _adapter(harness: type[Harness]) -> str:
    return _sources([Path(inspect.getfile(harness)), LOCK])


def _sources(files: Iterable[Path]) -> str:
    named = sorted((file.name, read_text(file)) for file in files)
    return digest(*(text for pair in named for text in pair))
