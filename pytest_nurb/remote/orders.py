"""What a remote worker is told. The user's own command line names files that it does not have."""

import uuid
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import pytest

from pytest_nurb.errors import BadInput
from pytest_nurb.files import remove, walk
from pytest_nurb.grading.project import irrelevant
from pytest_nurb.remote.connection import Connection
from pytest_nurb.runs.variant import Variant
from pytest_nurb.runtime.environment import cache_folder
from pytest_nurb.runtime.other_nurb import OtherNurb
from pytest_nurb.runtime.protocol import MB
from pytest_nurb.task import Task
from pytest_nurb.task.discovery import BUILTIN, find_task

_TASK_MB = 64
_PASSED_ON = ("trials", "isolation")


def arguments(config: pytest.Config, timeout_s: float) -> tuple[str, ...]:
    """Each is one word, because xdist refuses any that is also the name of a file."""
    option = config.option
    # Any harness turns the plugin on. The agents come in its `workerinput`.
    given = [("harness", "reference"), *((n, getattr(option, f"nurb_{n}")) for n in _PASSED_ON)]
    given += [("seeds", seeds) for seeds in option.nurb_seeds or ()]
    given += [("expose", path) for path in option.nurb_expose or ()]
    return (
        *(f"--{flag}={value}" for flag, value in given if value is not None),
        f"--timeout={timeout_s}",
        *([f"-m {option.markexpr}"] if option.markexpr else []),
        *("--noconftest", "--assert=plain", "-pno:cacheprovider", "--override-ini=addopts="),
    )


def send_orders(
    connection: Connection,
    tasks: Sequence[Task[Any]],
    variants: Iterable[Variant],
    node_ids: Sequence[str],
) -> None:
    folders = [(task.folder, _files(task)) for task in tasks if _travels(task)]
    for label in _other_nurbs(variants):
        folders.append((source := OtherNurb(label).source, list(walk(source))))
    names = [(t.name, _travels(t) and Path(t.locator).name) for t in tasks]
    connection.send("orders", names, list(node_ids))
    for top, paths in folders:
        connection.send_folder(top, paths)


def take_orders(
    connection: Connection, config: pytest.Config, variants: Iterable[Variant]
) -> tuple[list[Task[Any]], list[str]]:
    """The tasks, and the ids of the trials."""
    _, tasks, node_ids = connection.receive()
    here = cache_folder() / f"orders-{uuid.uuid4().hex}"
    config.add_cleanup(lambda: remove(here))
    locators = []
    for name, file in tasks:
        if file:
            connection.receive_folder(here / name)
        locators.append(str(here / name / file) if file else name)
    for label in _other_nurbs(variants):
        connection.receive_folder(here / label)
        OtherNurb(label).keep(here / label)
    return list(map(find_task, locators)), node_ids


def _other_nurbs(variants: Iterable[Variant]) -> list[str]:
    return sorted({each.nurb_requirement for each in variants if each.nurb_requirement})


def _travels(task: Task[Any]) -> bool:
    """An installed task must be installed there too."""
    return Path(task.locator).is_absolute() and task.folder.parent != BUILTIN.resolve()


def _files(task: Task[Any]) -> list[Path]:
    paths, size = [], 0
    for path in walk(task.folder, lambda path: path.name.startswith(".") or irrelevant(path)):
        paths.append(path)
        if (size := size + path.lstat().st_size) > _TASK_MB * MB:
            raise BadInput(
                f"{task.folder} is over the limit of {_TASK_MB} MB for a task that is sent to "
                "workers. Give the task a folder of its own"
            )
    return paths
