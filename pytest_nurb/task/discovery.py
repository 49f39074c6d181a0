"""Finding tasks: built in, installed through an entry point, or at a path."""

import importlib
import sys
import types
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from pytest_nurb.errors import BadInput
from pytest_nurb.files import digest
from pytest_nurb.task.definition import Task
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.workshop import needs_it

ENTRY_POINT_GROUP = "pytest_nurb.tasks"
REPAIR = "repair.py"
"""Beside a task's `task.py`, the repair task that is made from it."""

_PACKAGE = Path(__file__).parents[1]
# A checkout keeps the tasks at its top level, and a wheel carries them inside the package.
BUILTIN = next(p for p in (_PACKAGE / "builtin_tasks", _PACKAGE.parent / "tasks") if p.is_dir())


@cache
def _named() -> dict[str, Callable[[], Task[Any]]]:
    """A loader for each name, so that one broken task cannot hide the others."""
    entries = entry_points(group=ENTRY_POINT_GROUP)
    loaders = {each.name: partial(_load, each.module, each.name, each.attr) for each in entries}
    loaders |= {name: partial(_load_file, file, name) for name, file in _builtin_files().items()}
    return dict(sorted(loaders.items()))


def _builtin_files() -> dict[str, Path]:
    repairs = {f"repair_{file.parent.name}": file for file in BUILTIN.glob(f"*/{REPAIR}")}
    return {file.parent.name: file for file in BUILTIN.glob("*/task.py")} | repairs


def builtin_names() -> list[str]:
    return sorted(_builtin_files())


def task_names() -> list[str]:
    return list(_named())


def all_tasks() -> list[Task[Any]]:
    return [find_task(name) for name in _named()]


@cache
def find_task(name_or_path: str) -> Task[Any]:
    if name_or_path in _named():
        task = _named()[name_or_path]()
        if task.name != name_or_path:
            raise BadInput(f"the task registered as {name_or_path} calls itself {task.name}")
        return task
    path = Path(name_or_path).expanduser().resolve()
    file = path / "task.py" if path.is_dir() else path
    if file.suffix != ".py" or not file.is_file():
        raise BadInput(
            f"unknown task {name_or_path!r}. Choose from {', '.join(_named())}, "
            "or give the path of a folder that holds a task.py"
        )
    return _load_file(file, str(file))


def select_tasks(wanted: Sequence[str], suite: str | None) -> list[Task[Any]]:
    """The tasks named, and those of the suite. With neither, the core suite."""
    chosen = [find_task(name) for name in wanted]
    if suite or not wanted:
        suite = suite or "core"
        members = [task for task in all_tasks() if suite in ("all", task.suite)]
        if not members:
            suites = sorted({task.suite for task in all_tasks()})
            raise BadInput(f"unknown suite {suite!r}. Choose from {', '.join(suites)}, all")
        chosen = members + chosen
    by_name: dict[str, Task[Any]] = {}
    for task in chosen:
        if (other := by_name.setdefault(task.name, task)).folder != task.folder:
            raise BadInput(f"two tasks are called {task.name}: {other.folder} and {task.folder}")
    return list(by_name.values())


def select_for_export(
    wanted: Sequence[str], suite: str | None, warn: Callable[[str], None]
) -> list[Task[Any]]:
    """Without a suite's tasks that need a workshop. To ask for one by name is an error."""
    tasks, named = select_tasks(wanted, suite), {find_task(name).name for name in wanted}
    kept = [task for task in tasks if not task.workshop]
    for name in (task.name for task in tasks if task.workshop):
        if name in named or not kept:
            raise BadInput(needs_it(name))
        warn(f"{needs_it(name)}. It is left out")
    return kept


def _load_file(file: Path, locator: str) -> Task[Any]:
    # The folder stands as a package, so that a task can import its neighbours relatively.
    package = types.ModuleType(f"_nurb_task_{digest(str(file.parent))}")
    package.__path__ = [str(file.parent)]
    sys.modules.setdefault(package.__name__, package)
    return _load(f"{package.__name__}.{file.stem}", locator, None)


def _load(module_name: str, locator: str, attribute: str | None) -> Task[Any]:
    attribute = attribute or "task"
    try:
        module = importlib.import_module(module_name)
        task = getattr(module, attribute, None)
        if not isinstance(task, Task):
            raise TypeError("it must define `task = Task(...)`")
        file = Path(module.__file__ or "").resolve()
        # Ours are tested, and some take a second to work out the limits that they state.
        if not (builtin := file.parent.parent == BUILTIN.resolve()):
            _ = task.instance(PUBLIC_SEED).instruction
    except Exception as error:  # an author's code can raise anything
        raise BadInput(f"cannot load task {locator}: {type(error).__name__}: {error}") from error
    # A task from elsewhere never joins the core suite, whose mean must stay comparable.
    suite = "custom" if task.suite == "core" and not builtin else task.suite
    # A task made with `replace` from another must not hide its edits behind that one's version.
    if task.locator and task.version == find_task(task.locator).version:
        task = replace(task, version=None)
    return replace(
        task, folder=file.parent, file=file, attribute=attribute, locator=locator, suite=suite
    )
