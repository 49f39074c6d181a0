"""Measure how well coding agents design 3D-printable parts with nurb."""

# Every pytest run and every worker imports this module, so it imports nothing, not even `typing`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from pytest_nurb.errors import BadInput, MeasurementFailed
    from pytest_nurb.grading.grade import Grade
    from pytest_nurb.grading.grader import Grader

__all__ = ["BadInput", "Grade", "Grader", "MeasurementFailed"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from pytest_nurb.grading import grader

    return getattr(grader, name)
