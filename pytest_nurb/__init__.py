"""Measure how well coding agents design 3D-printable parts with nurb."""

# Every pytest run and every worker imports this module, so it imports nothing, not even `typing`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from pytest_nurb.api import BadInput, Grade, Grader, MeasurementFailed

__all__ = ["BadInput", "Grade", "Grader", "MeasurementFailed"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from pytest_nurb import api

    return getattr(api, name)
