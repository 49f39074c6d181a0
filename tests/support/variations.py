"""Parts made by changing a task's reference part."""

import re

import pytest

from pytest_nurb.proof.change import Change
from pytest_nurb.proof.harmless import AS_NURBS, SPLIT_FACES, THROUGH_STEP
from pytest_nurb.task.discovery import all_tasks, find_task

__all__ = ["AS_NURBS", "SPLIT_FACES", "THROUGH_STEP"]

EVERY_TASK = [task.name for task in all_tasks()]
TASKS, HARD = ([t.name for t in all_tasks() if t.suite == suite] for suite in ("core", "hard"))

TRANSLATED = "body = Pos(-713.37, 91.1, -48.25) * body"
MIRRORED = "body = mirror(body, Plane.XZ)"
WRAPPED = "body = Compound([Compound([body.solid()])])"


def sweep(config):
    """The seeds that `--sweep` asks for."""
    count = config.getoption("sweep")
    return [seed for seed in range(1, count + 2) if seed != 13][:count]


def levels(task, *usual):
    """All of them with --thorough, and otherwise the usual ones."""
    marks = {True: (), False: pytest.mark.thorough}
    return [pytest.param(level, marks=marks[level in usual]) for level in task.every_level]


def public(task):
    return find_task(task).instance(13)


def varied(instance, edit="", value=None, **changes):
    """The reference's files, with a `Change` made. All of nurb is imported, as agents do."""
    files = Change(edit=edit, **changes).apply(instance, value)
    source = files[instance.part_path]
    files[instance.part_path] = re.sub(r"from nurb import .*", "from nurb import *", source)
    return files


def sampled(parameters, every):
    """All of them with --thorough, and otherwise one in so many."""
    return [
        pytest.param(*each.values, id=each.id, marks=pytest.mark.thorough if n % every else ())
        for n, each in enumerate(parameters)
    ]


def faults(grade):
    return [f"{check.stage} {check}" for check in grade.checks if not check.passed]
