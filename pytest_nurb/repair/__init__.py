"""Repair tasks: a base task's part and its card, with faults that the seed injects."""

from pytest_nurb.repair.definition import repair_task
from pytest_nurb.repair.design import Design, Knob

__all__ = ["Design", "Knob", "repair_task"]
