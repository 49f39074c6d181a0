"""Digests of what can change a score, and of what an agent saw."""

import inspect
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

from pytest_nurb.files import digest, read_text
from pytest_nurb.harness._base import Harness
from pytest_nurb.runtime.environment import LOCK
from pytest_nurb.task import Instance
from pytest_nurb.task.discovery import REPAIR

_PACKAGE = Path(__file__).parents[1]
_GRADER = ("geometry", "task", "runtime", "grading")
_RUNNER = ("harness", "runs", "repair", "repair/injection", "trial", "remote", "plugin")
# Released adapters that gave an agent the same words, flags and tools, by harness and lock.
_EARLIER_ADAPTERS = {
    ("claude", "a38e1d8a1f8a"): ("ab35ce399332",),
    ("command", "a38e1d8a1f8a"): ("fde874fe7da5",),
    ("reference", "a38e1d8a1f8a"): ("eac5af211416",),
}


def benchmark_revision(instance: Instance, adapter: type[Harness]) -> str:
    """The task, the grader, the adapter, and the lock, whose hashes pin nurb and its skill."""
    return digest(
        _task(instance.task.folder, instance.state is not None),
        grader_revision(),
        _adapter(adapter),
    )


def session_revisions(instance: Instance, harness: Harness, prompt: str) -> list[str]:
    """Today's, and then those of earlier releases in which the agent saw the same.

    It leaves the grader out, so that correcting a check costs a regrade and no session.
    """
    fixture = [text for file in instance.fixture.items() for text in file]
    adapters = [_adapter(type(harness)), *_EARLIER_ADAPTERS.get((harness.name, _lock()), ())]
    return [digest(prompt, *fixture, each, *harness.inputs(instance)) for each in adapters]


@cache
def _lock() -> str:
    return _sources([LOCK])


@cache
def _task(folder: Path, is_repair: bool) -> str:
    own = _sources(
        file for file in folder.glob("*.py") if file.name not in ("reference.py", REPAIR)
    )
    if not is_repair:
        return own
    return digest(own, _sources([folder / REPAIR, *(_PACKAGE / "repair").glob("*.py")]))


@cache
def grader_revision() -> str:
    return digest(*(_sources((_PACKAGE / room).glob("*.py")) for room in _GRADER))


@cache
def code_revision() -> str:
    """All that a run is made of, which a remote worker must share with its controller."""
    rooms = (_sources((_PACKAGE / room).glob("*.py")) for room in _RUNNER)
    return f"{version('pytest-nurb')} ({digest(grader_revision(), _lock(), *rooms)})"


@cache
def _adapter(harness: type[Harness]) -> str:
    return _sources([Path(inspect.getfile(harness)), LOCK])


def _sources(files: Iterable[Path]) -> str:
    named = sorted((file.name, read_text(file)) for file in files)
    return digest(*(text for pair in named for text in pair))
