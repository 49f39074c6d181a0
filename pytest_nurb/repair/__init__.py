"""Repair tasks: a base task's part and its card, with faults that the seed injects."""

from pytest_nurb.repair.definition import repair_task
from pytest_nurb.repair.design import Design, Parameter
from pytest_nurb.repair.shape import Shape

__all__ = ["Design", "Parameter", "Shape", "repair_task"]
