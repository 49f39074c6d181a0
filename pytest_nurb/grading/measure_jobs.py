"""The jobs that measure a BREP. They run in children of a server that has loaded cadquery."""

import contextlib

import scipy.optimize  # noqa: F401 - loaded once here, instead of in every child

from pytest_nurb.errors import BadInput
from pytest_nurb.geometry import Part
from pytest_nurb.geometry.brep import NotOneSolid, read_part, read_solid
from pytest_nurb.geometry.verdict import Verdict
from pytest_nurb.grading.grade import CheckResult
from pytest_nurb.grading.measuring import Measured
from pytest_nurb.runtime.forkserver import serve
from pytest_nurb.task import Instance, Measurements
from pytest_nurb.task.discovery import BUILTIN, find_task


def measure(
    task: str, seed: int, probe: int | None, brep: bytes, measurements: str, others: list[bytes]
) -> bytes:
    instance = find_task(task).instance(seed)
    try:
        part = read_part(brep)
    except NotOneSolid as reason:
        return Measured(rejected=str(reason)).model_dump_json().encode()
    checks = _judge(instance, probe, part, Measurements(measurements))
    reference = getattr(instance.size, "reference_volume", None)
    measured = Measured(
        checks=checks,
        volume_ratio=round(part.volume / reference, 4) if reference else None,
        same_as=[other == brep or _same(part, other) for other in others],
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


def _judge(
    instance: Instance, probe: int | None, part: Part, measurements: Measurements
) -> list[CheckResult]:
    size = instance.size if probe is None else instance.size_at(instance.probes[probe])
    results: dict[str, CheckResult] = {}
    for check in instance.task.checks:
        if probe is not None and not check.probed:
            continue
        unmet = [n.name for n in check.needs if n.name in results and not results[n.name].passed]
        if unmet:
            verdict = Verdict(False, f"needs {' and '.join(unmet)}, which failed")
        else:
            verdict = check.judge(part, size, measurements)
        results[check.name] = CheckResult(
            stage="dimension",
            name=check.name,
            passed=verdict.holds,
            weight=check.weight,
            message=verdict.message,
            at=verdict.at,
        )
        if probe is not None and not verdict:
            break
    return list(results.values())


def _same(part: Part, brep: bytes) -> bool:
    try:
        other = read_solid(brep)
        # Most probes change the volume plainly, which saves faceting the other build.
        return abs(other.Volume() / part.volume - 1) < 0.02 and part.same_shape(read_part(brep))
    except NotOneSolid:
        return False
