"""The jobs that measure a BREP. They run in children of a server that has loaded cadquery."""

import contextlib
import os
import pickle
import pkgutil
import sys
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib import import_module

import cadquery as cq
from manifold3d import Manifold

from pytest_nurb.errors import BadInput
from pytest_nurb.files import printable
from pytest_nurb.geometry import Part
from pytest_nurb.geometry.brep import NotOneSolid, read_solid, same_shape, sample_brep, to_part
from pytest_nurb.geometry.brep_parts import Placed, how_parts_differ, read_parts, to_assembly
from pytest_nurb.geometry.faceting import gains_from_haste
from pytest_nurb.geometry.gauges import polish_planes
from pytest_nurb.geometry.verdict import Verdict
from pytest_nurb.grading.building import Built
from pytest_nurb.grading.each_part import OnBed
from pytest_nurb.grading.findings.confirm import NO_FINDINGS, confirm
from pytest_nurb.grading.findings.finding import Finding
from pytest_nurb.grading.grade import CheckResult
from pytest_nurb.grading.measuring import CHECKS, Measured, Solid, WholeProject
from pytest_nurb.grading.motion import stored_motion
from pytest_nurb.grading.witness import witness_of
from pytest_nurb.processes import require_memory
from pytest_nurb.runtime.forkserver import Job, retire, serve
from pytest_nurb.runtime.helpers import side_by_side
from pytest_nurb.task import Instance, Measurements
from pytest_nurb.task.delivery import Delivery, NotBuilt, Rebuild
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.discovery import builtin_names, find_task

Strays = tuple[float, float]

_SAME_PLACE = 0.001


@dataclass(frozen=True)
class _Faceted:
    brep: bytes
    strays: Strays
    solid: cq.Shape
    part: Part
    quickly: bool

    @classmethod
    def of(cls, brep: bytes, strays: Strays) -> "_Faceted":
        quickly = gains_from_haste(solid := read_solid(brep), *strays)
        return cls(brep, strays, solid, to_part(solid, *strays, quickly=quickly), quickly)


# The part as it is written, from its measuring until nurb's findings on it arrive.
_awaiting: list[_Faceted] = []


def measure(
    task: str,
    seed: int,
    level: int | None,
    measurements: str,
    solids: list[Solid],
    helpers: int = 0,
    drawn: bytes | None = None,
) -> bytes:
    instance = _instance(task, seed, level, drawn)
    _awaiting.clear()

    def answer(solid: Solid) -> bytes:
        try:
            found = _measure(instance, Measurements(measurements), solid)
        except NotOneSolid as reason:
            retire()
            found = Measured(rejected=str(reason))
        return found.model_dump_json().encode()

    with contextlib.closing(side_by_side(answer, solids, helpers)) as answers:
        first = next(answers)
        rest = [] if Measured.model_validate_json(first).rejected else answers
        return b"[%b]" % b",".join([first, *rest])


def printability(brep: bytes, strays: Strays, findings: list[Finding]) -> bytes:
    faceted = _awaiting.pop() if _awaiting else None
    if not findings:
        return CHECKS.dump_json([NO_FINDINGS])
    if not faceted or (faceted.brep, faceted.strays) != (brep, strays):
        faceted = _Faceted.of(brep, strays)
    # A finding is tried at points spread over the facets, so their order can decide a close case.
    part = to_part(faceted.solid, *strays) if faceted.quickly else faceted.part
    return CHECKS.dump_json(confirm(findings, faceted.solid, part))


def read(brep: bytes, several: range | None = None) -> bytes:
    """Why it is not one solid, if so. It tells bytes that crash the kernel from a faulty check."""
    try:
        read_parts(brep, several) if several else read_solid(brep)
    except NotOneSolid as reason:
        retire()
        return str(reason).encode()
    return b""


def difference(one: bytes, other: bytes, several: range | None = None) -> bytes:
    """How two builds differ as shapes, if they do. One shape can be stored in many ways."""
    if (faults := (read(one, several), read(other, several))) != (b"", b""):
        return b"" if all(faults) else b"one build was a sound solid and another was not"
    if several:
        said = how_parts_differ(read_parts(one, several), read_parts(other, several), False)
        return f"two builds gave {said}".encode() if said else b""
    first, second = read_solid(one), read_solid(other)
    if not same_shape(first, other):
        said = f"two builds gave shapes of {first.Volume():.6g} and {second.Volume():.6g} mm³"
    elif (moved := (first.Center() - second.Center()).Length) > _SAME_PLACE:
        said = f"two builds stood {moved:.3g} mm apart"
    else:
        said = ""
    return said.encode()


def examine(function: str, brep: bytes) -> bytes:
    job: Job = pkgutil.resolve_name(function)
    return job(brep)


def check_machine(memory: int) -> bytes:
    require_memory(memory)
    read_solid(sample_brep())
    return b""


def main() -> None:
    _one_thread()
    serve([measure, printability, read, difference, examine, check_machine], _warm_up)


@lru_cache(maxsize=16)
def _instance(task: str, seed: int, level: int | None, drawn: bytes | None) -> Instance:
    found = find_task(task)  # first, since a size's class is in the task's files
    if drawn is None:
        return found.instance(seed, level)
    size, parts, probes = pickle.loads(drawn)
    return Instance(replace(found, size=size, parts=parts), seed, size, probes, level=level)


def _warm_up() -> None:
    for module in ("scipy.optimize", "scipy.sparse.csgraph", "scipy.spatial"):
        import_module(module)
    for name in builtin_names():
        with contextlib.suppress(BadInput):
            find_task(name)
    polish_planes()
    instance = find_task("bundle_holder").instance(PUBLIC_SEED)
    for _ in range(2):
        _measure(instance, instance.measurements, Solid(sample_brep()))
    _awaiting.clear()


def _one_thread() -> None:
    """Manifold's threads cost more than they save. It counts the cores once, when first busy."""
    if sys.platform == "linux":
        cores = os.sched_getaffinity(0)
        os.sched_setaffinity(0, [min(cores)])
        Manifold.sphere(1, 256).volume()
        os.sched_setaffinity(0, cores)


def _delivery(
    project: WholeProject, measurements: Measurements, as_written: Part, strays: Strays
) -> Delivery:
    @cache
    def part_at(rebuild: Rebuild) -> Part:
        if isinstance(built := project.builds[rebuild], str):
            raise NotBuilt(built)
        try:
            return as_written if rebuild == Rebuild() else to_part(read_solid(built.brep), *strays)
        except NotOneSolid as reason:
            raise NotBuilt(str(reason)) from None

    built = {
        key: each.parameters for key, each in project.builds.items() if isinstance(each, Built)
    }
    return Delivery(project.texts, measurements, built, part_at)


def _measure(instance: Instance, measurements: Measurements, given: Solid) -> Measured:
    strays, on_bed = (instance.task.stray, instance.task.top_stray), []
    if several := instance.task.several:
        parts = read_parts(given.brep, several)
        part: Part = to_assembly(parts, *strays)
        same_as = [_same_parts(parts, other, several) for other in given.others]
        on_bed = _on_bed(parts) if given.probe is None else []
    else:
        faceted = _Faceted.of(given.brep, strays)
        part, same_as = faceted.part, [same_shape(faceted.solid, each) for each in given.others]
        if given.probe is None:
            _awaiting[:] = [faceted]
    probe = None if given.probe is None else instance.probes[given.probe]
    delivery = _delivery(given.project, measurements, part, strays) if given.project else None
    checks: dict[str, CheckResult] = {}
    for check, verdict in instance.judge(part, measurements, probe, delivery):
        unmet = [checks[need.name].witness for need in check.needs if need.name in checks]
        checks[check.name] = CheckResult(
            stage="dimension",
            name=check.name,
            passed=verdict.holds,
            weight=check.weight,
            margin=round(verdict.margin, 6),
            role=check.role,
            message=printable(verdict.message),
            at=verdict.at,
            witness=None
            if verdict
            else next(filter(None, unmet), None) or witness_of(verdict, part),
            motion=stored_motion(verdict.motion, part) if verdict.motion else None,
        )
    reference = getattr(instance.size, "reference_volume", None)
    return Measured(
        checks=list(checks.values()),
        volume_ratio=round(part.volume / reference, 4) if reference else None,
        whole=witness_of(Verdict(False), part),
        same_as=same_as,
        on_bed=on_bed,
    )


def _same_parts(parts: list[Placed], brep: bytes, several: range) -> bool:
    try:
        return not how_parts_differ(parts, read_parts(brep, several), anywhere=True)
    except NotOneSolid:
        return False


def _on_bed(parts: list[Placed]) -> list[OnBed]:
    breps = [each.brep for each in parts]
    firsts = map(breps.index, dict.fromkeys(breps))
    return [OnBed(brep=breps[n], index=n, place=parts[n].place.tolist()) for n in firsts]
