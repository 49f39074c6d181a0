"""The jobs that measure a BREP. They run in children of a server that has loaded cadquery."""

import contextlib

import cadquery as cq
import scipy.optimize  # noqa: F401 - loaded once here, instead of in every child

from pytest_nurb.errors import BadInput
from pytest_nurb.geometry.brep import NotOneSolid, read_solid, same_shape, to_part
from pytest_nurb.grading.grade import CheckResult
from pytest_nurb.grading.measuring import Measured
from pytest_nurb.runtime.forkserver import serve
from pytest_nurb.task import Measurements
from pytest_nurb.task.discovery import BUILTIN, find_task


def measure(
    task: str, seed: int, probe: int | None, brep: bytes, measurements: str, others: list[bytes]
) -> bytes:
    instance = find_task(task).instance(seed)
    try:
        solid = read_solid(brep)
        part = to_part(solid)
    except NotOneSolid as reason:
        return Measured(rejected=str(reason)).model_dump_json().encode()
    at = None if probe is None else instance.probes[probe]
    checks = [
        CheckResult(
            stage="dimension",
            name=check.name,
            passed=verdict.holds,
            weight=check.weight,
            message=verdict.message,
            at=verdict.at,
        )
        for check, verdict in instance.judge(part, Measurements(measurements), at)
    ]
    reference = getattr(instance.size, "reference_volume", None)
    measured = Measured(
        checks=checks,
        volume_ratio=round(part.volume / reference, 4) if reference else None,
        same_as=[_same(solid, other) for other in others],
    )
    return measured.model_dump_json().encode()


def read(brep: bytes) -> bytes:
    """Only read it, to tell bytes that crash the kernel from a fault in a check."""
    with contextlib.suppress(NotOneSolid):
        read_solid(brep)
    return b""


def main() -> None:
    for folder in BUILTIN.iterdir():
        with contextlib.suppress(BadInput):
            find_task(folder.name)
    serve({"measure": measure, "read": read})


def _same(solid: cq.Shape, brep: bytes) -> bool:
    try:
        return same_shape(solid, read_solid(brep))
    except NotOneSolid:
        return False
