"""Instances of the repair suite."""

from pytest_nurb.task.discovery import find_task


def in_state(task, state):
    return next(i for i in map(find_task(task).instance, range(1, 5)) if i.state == state)
