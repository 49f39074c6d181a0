"""Runs nurb's printability rules, unchanged, on a solid that answers their questions quickly."""

import io
from typing import Any

import nurb.checks
from build123d import Compound
from OCP.BinTools import BinTools
from OCP.Standard import Standard_OutOfMemory
from OCP.TopoDS import TopoDS_Shape

from pytest_nurb.runtime.queries.shapes import FixedPart
from pytest_nurb.runtime.queries.vectors import quick_vectors

# The machine's doing, not the solid's.
_NOT_THE_SOLID = MemoryError, Standard_OutOfMemory, ImportError, OSError

Found = list[dict[str, Any]]


def findings(brep: bytes) -> Found:
    solids = solids_of(brep)
    if len(solids) != 1:
        return []  # the gate refuses it
    part = FixedPart(solids[0])
    return [found for rule in nurb.checks.RULES for found in _quickly(part, rule)]


def solids_of(brep: bytes) -> Any:
    shape = TopoDS_Shape()
    BinTools.Read_s(shape, io.BytesIO(brep))
    return Compound.cast(shape).solids()


def plainly(solid: Any, rule: str) -> Found:
    """With build123d's own shapes, as `nurb check` runs it."""
    try:
        # Always in a compound. To a bare solid every point inside is at no distance, which blinds
        # the sphere that `min_wall` measures with.
        return run(Compound([solid]), rule)
    except _NOT_THE_SOLID:
        raise
    except Exception as error:
        # Some valid solids, such as a cone's tip, trip a rule every time, and an error here could
        # never be graded again. A finding with no place is looked for all over the part.
        message = f"nurb's rule cannot judge this solid: {type(error).__name__}"
        return [{"rule": rule, "severity": "fail", "message": message, "at": None}]


def run(part: Any, rule: str) -> Found:
    return [
        {"rule": rule, "severity": each.severity, "message": each.message, "at": each.where}
        for each in nurb.checks.run(part, nurb.checks.Context(), only=[rule])
    ]


def _quickly(part: FixedPart, rule: str) -> Found:
    try:
        with quick_vectors():
            return run(part, rule)
    except _NOT_THE_SOLID:
        raise
    except Exception:
        # Only plain nurb may say that a rule cannot judge a solid.
        return plainly(part.solids()[0].plain(), rule)
