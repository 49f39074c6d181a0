"""Choosing instances from Python. docs/training.md describes `instances`."""

import contextlib
import itertools
import operator
import os
import warnings
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, SupportsIndex

from pytest_nurb.errors import BadInput
from pytest_nurb.task.definition import Instance, Task
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.discovery import find_task, select_for_export
from pytest_nurb.task.seeds import Split, parse_levels, parse_seed, parse_seeds, parse_split
from pytest_nurb.task.selection import select_instances, stated_instance

TaskName = str | os.PathLike[str]
Numbers = SupportsIndex | str | Iterable[SupportsIndex]

# Enough to see every level of an iterable that has no end.
_MOST_LEVELS_READ = 10_000


def instances(
    task: TaskName | Iterable[TaskName] | None = None,
    *,
    suite: str | None = None,
    seeds: Numbers = PUBLIC_SEED,
    levels: Numbers | None = None,
    split: Split | None = None,
) -> Iterator[Instance]:
    """For each seed in turn, each chosen task at each of its chosen levels, made when asked for.

    With no `task` or `suite`, that is the core suite. `split` keeps only the seeds that are in it.
    A mistake in the call raises `BadInput` at once.
    """
    if suite is not None and not isinstance(suite, str):
        raise BadInput(f"suite= takes a suite's name, not {suite!r}")
    tasks = select_for_export(_locators(task), suite, partial(warnings.warn, stacklevel=3))
    chosen = select_instances(tasks, _seeds(seeds), _levels(levels), parse_split(split))
    return (each.instance() for each in chosen)


def instance_of(
    task: TaskName | Instance, seed: SupportsIndex | None, level: SupportsIndex | None
) -> Instance:
    """One instance. A level of 0 is how a dataset says that its task has none."""
    number = None if seed is None else _seed(seed)
    step = None if level is None else _whole("level", level)
    if isinstance(task, Instance):
        if number not in (None, task.seed) or step not in (None, task.level or 0):
            raise BadInput("an instance has its own seed and level, so give no others with it")
        return task
    found = find_task(_locator(task))
    step = None if step == 0 and not found.levels else step
    return found.instance(PUBLIC_SEED if number is None else number, step)


def instance_of_row(
    task: TaskName, seed: SupportsIndex, level: SupportsIndex | None = None
) -> Instance:
    """Data gets no defaults, or a dropped column would grade a reply against another part."""
    step = None if level is None else _whole("level", level)
    return stated_instance(find_task(_locator(task)), _seed(seed), step or None)


def _locators(task: TaskName | Iterable[TaskName] | None) -> list[str]:
    if task is None:
        return []
    if not (locators := list(map(_locator, _listed(task)))):
        raise BadInput("task= names no task")
    return locators


def _locator(task: object) -> str:
    if isinstance(task, str):
        return task
    if isinstance(task, Task) and task.locator:
        return task.locator
    if isinstance(task, os.PathLike):
        return str(Path(task).resolve())
    raise BadInput(f"a task is given by its name or its folder, not as a {type(task).__name__}")


def _levels(levels: Numbers | None) -> list[int] | None:
    if levels is None or isinstance(levels, str):
        return parse_levels(levels)
    given = itertools.islice(_listed(levels), _MOST_LEVELS_READ)
    return list(dict.fromkeys(_whole("level", each) for each in given))


def _seeds(seeds: Numbers) -> Iterable[int]:
    """Those of an iterator can only be checked as they come."""
    given = parse_seeds(seeds) if isinstance(seeds, str) else _listed(seeds)
    if not isinstance(given, Collection):
        return map(_seed, given)
    if isinstance(given, range):
        checked = [_seed(end) for end in (*given[:1], *given[-1:])]
    else:
        given = checked = list(map(_seed, given))
    if not checked:
        raise BadInput("seeds= holds no seed")
    return given


def _listed(given: Any) -> Iterable[Any]:
    # An array with no dimension is iterable only in name.
    single = isinstance(given, str | bytes) or getattr(given, "ndim", None) == 0
    return given if isinstance(given, Iterable) and not single else [given]


def _seed(seed: object) -> int:
    return parse_seed(str(_whole("seed", seed)))


def _whole(what: str, number: Any) -> int:
    if not isinstance(number, bool):
        with contextlib.suppress(TypeError):
            return operator.index(number)
    raise BadInput(f"the {what} must be a whole number, not {number!r}")
