"""What a task's author uses. docs/vocabulary.md describes each name."""

from pytest_nurb.task.checks import Check, check, material_steps, shared
from pytest_nurb.task.definition import Drawn, Instance, Probe, Task
from pytest_nurb.task.dice import Dice, grid, vary
from pytest_nurb.task.lettering import lettered
from pytest_nurb.task.measurements import Measurements
from pytest_nurb.task.printing import prints
from pytest_nurb.task.rolls import Rolls
from pytest_nurb.task.workshop import Answer, Notebook, Question, Refusal

__all__ = [
    "Answer",
    "Check",
    "Dice",
    "Drawn",
    "Instance",
    "Measurements",
    "Notebook",
    "Probe",
    "Question",
    "Refusal",
    "Rolls",
    "Task",
    "check",
    "grid",
    "lettered",
    "material_steps",
    "prints",
    "shared",
    "vary",
]
