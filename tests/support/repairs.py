"""Instances of the repair suite."""

from pytest_nurb.task.discovery import find_task


def in_state(task, state):
    return next(i for i in map(find_task(task).instance, range(1, 5)) if i.state == state)


def with_faults(task, script=None, card=None):
    """The first instance with a fault of this name in its part, and of this kind in its card."""
    state = "joint" if script and card else "script" if script else "doc" if card else "clean"
    for instance in map(find_task(task).instance, range(1, 5000)):
        if instance.state == state:
            faults = instance.faults
            if (script and faults.script.name, card and faults.card.kind) == (script, card):
                return instance
    raise LookupError(f"no seed of {task} has {script} and {card}")
