"""Building, and where needed grading, the parts that the site draws. Each is done once."""

import sys
from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from pytest_nurb.counts import counted
from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.grading.building import Built
from pytest_nurb.grading.candidate import Rejected
from pytest_nurb.grading.grade import Grade
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.loop import work_through
from pytest_nurb.grading.measuring import Stopped
from pytest_nurb.grading.project import Project
from pytest_nurb.grading.staleness import Inputs
from pytest_nurb.grading.worker import Worker
from pytest_nurb.runs.revisions import benchmark_revision
from pytest_nurb.site import cache, meshes
from pytest_nurb.site.meshes import Solid
from pytest_nurb.task import Instance

AS_WRITTEN = ""
_ONLY_ONCE = "They are kept for next time. --no-gallery builds fewer, and --no-geometry none."


class PartToDraw:
    def __init__(
        self,
        instance: Instance,
        project: Project,
        probes: Sequence[str] | None,
        resized: bool = True,
    ) -> None:
        """It is drawn as written and at `probes`. With `None`, it is graded to find them.

        Most of a grade's time goes on the probes, which are left out unless it is `resized`.
        """
        self.resized = resized
        self.instance, self.project, self.probes = instance, project, probes
        inputs = Inputs.of(project, benchmark_revision(instance)).key(instance)
        self.key = f"part {inputs}, meshes {meshes.VERSION}, probes {probes}" + ", not resized" * (
            not resized
        )


class BuiltPart(BaseModel):
    grade: Grade | None = None
    """Today's, if one was asked for."""
    solids: dict[str, Solid] = {}
    """The part as it is written, and at each probe that it failed."""
    why_not_built: str = ""


class BuiltParts:
    """They stay on disk until they are asked for, so memory does not grow with the site."""

    def __init__(self) -> None:
        self.errors: dict[str, str] = {}
        """Faults of ours, by part. They are not cached, so the next build tries again."""

    def build(self, grader: Grader, parts: Sequence[PartToDraw]) -> None:
        distinct = {part.key: part for part in parts}
        if new := [part for key, part in distinct.items() if not cache.load(key, BuiltPart)]:
            print(f"Building {counted(new, 'part')} to draw. {_ONLY_ONCE}", file=sys.stderr)
            work_through(grader, new, _build, self._failed, remark=lambda _: "", done="Built")

    def of(self, part: PartToDraw) -> BuiltPart:
        unbuilt = BuiltPart(why_not_built=self.errors.get(part.key, ""))
        return cache.load(part.key, BuiltPart) or unbuilt

    def _failed(self, part: PartToDraw, error: Exception) -> None:
        if not isinstance(error, MeasurementFailed | OSError):
            raise error
        self.errors[part.key] = str(error)


def _build(part: PartToDraw, worker: Worker) -> None:
    instance, probes, grade, measured = part.instance, part.probes, None, None
    if probes is None:
        grade, measured = worker.grade_to_draw(instance, part.project, part.resized)
        probes = [check.name for check in grade.failures("flex")]
    sizes: dict[str, Mapping[str, float]] = {AS_WRITTEN: {}}
    sizes |= {str(probe): dict(probe.values) for probe in instance.probes if str(probe) in probes}
    if measured:
        builds = [measured[repr(values)] for values in sizes.values()]
    else:
        builds = worker.build(instance, part.project, list(sizes.values()))
    job = meshes.FACET_PARTS if instance.task.several else meshes.FACET
    solids = {name: _solid(built, worker, job) for name, built in zip(sizes, builds, strict=True)}
    cache.save(part.key, BuiltPart(grade=grade, solids=solids))


def _solid(built: Built | Rejected, worker: Worker, job: str) -> Solid:
    if isinstance(built, Rejected):
        return Solid(problem=str(built))
    try:
        return Solid.model_validate_json(worker.examine(job, built.brep))
    except Stopped as stopped:
        return Solid(problem=f"faceting it {stopped.how}")
