"""What a task's author uses. docs/writing-a-task.md shows how."""

from pytest_nurb.task.checks import Check, check, material_steps
from pytest_nurb.task.definition import Instance, Probe, Task
from pytest_nurb.task.dice import Dice, vary
from pytest_nurb.task.measurements import Measurements

__all__ = [
    "Check",
    "Dice",
    "Instance",
    "Measurements",
    "Probe",
    "Task",
    "check",
    "material_steps",
    "vary",
]
