"""Measure how well coding agents design 3D-printable parts with nurb."""

# Every pytest run and every worker imports this module, so it imports nothing, not even `typing`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from pytest_nurb.errors import BadInput, MeasurementFailed
    from pytest_nurb.grading.grade import Grade
    from pytest_nurb.grading.grader import Grader
    from pytest_nurb.task.definition import Instance
    from pytest_nurb.task.instances import instances

__all__ = ["BadInput", "Grade", "Grader", "Instance", "MeasurementFailed", "instances"]

_MODULES = {
    "BadInput": "errors",
    "Grade": "grading.grade",
    "Grader": "grading.grader",
    "Instance": "task.definition",
    "MeasurementFailed": "errors",
    "instances": "task.instances",
}


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
