"""Building, and where needed grading, the parts that the site shows. Each is done once."""

import contextlib
import sys
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import as_completed
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path

from pydantic import BaseModel

from pytest_nurb.batch.revision import revision
from pytest_nurb.counts import counted
from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.files import read_text
from pytest_nurb.grading.candidate import Candidate, Rejected
from pytest_nurb.grading.grade import Grade
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.snapshot import Snapshot
from pytest_nurb.grading.workers import Workers, default_workers
from pytest_nurb.proof.progress import progress
from pytest_nurb.runtime.environment import LOCK, ensure_runtime
from pytest_nurb.site.cache import Cache, content_name
from pytest_nurb.site.meshes import Faceted, Mesher
from pytest_nurb.task import Instance

AS_WRITTEN = ""
_ONLY_ONCE = "They are kept for next time. --no-gallery builds fewer, and --no-geometry none."


@dataclass(frozen=True)
class Subject:
    instance: Instance
    snapshot: Snapshot
    failed_probes: tuple[str, ...] | None
    """The probes to draw it at, besides its own size. With None, it is graded to find them."""

    @cached_property
    def key(self) -> str:
        instance, graded = self.instance, self.failed_probes is None
        # A mesh does not depend on the grader, so it outlives a corrected check.
        asked = [revision(instance)] if graded else self.failed_probes or ()
        given = instance.task.name, instance.measurements.text, *map(str, instance.probes)
        return content_name(_mesher(), str(instance.seed), *given, self.snapshot.digest(), *asked)


class Inspection(BaseModel):
    grade: Grade | None = None
    """Today's, if the subject asked for one."""
    solids: dict[str, Faceted] = {}
    """The part as it is written, and at each probe that it failed."""


class Inspections:
    """Results stay on disk until they are asked for, so memory does not grow with the site."""

    def __init__(self, cache: Cache, workers: int | None) -> None:
        self._cache, self._workers = cache, workers or default_workers()
        self._meshers: dict[int, Mesher] = {}
        self.failures: dict[str, str] = {}
        """Faults of ours, by subject. They are not cached, so the next build tries again."""

    def make(self, subjects: Sequence[Subject]) -> None:
        distinct = {subject.key: subject for subject in subjects}
        to_do = [each for each in distinct.values() if self.of(each) is None]
        if not to_do:
            return
        ensure_runtime()
        print(f"Building {counted(to_do, 'part')} to draw. {_ONLY_ONCE}", file=sys.stderr)
        with contextlib.ExitStack() as stack:
            stack.callback(self._close_meshers)
            pool = Workers(min(self._workers, len(to_do)))
            stack.callback(pool.close, cancel=True)
            advance = stack.enter_context(progress("Built", len(to_do), "parts"))
            for future in as_completed([pool.submit(partial(self._make, s)) for s in to_do]):
                future.result()
                advance("")

    def of(self, subject: Subject) -> Inspection | None:
        return self._cache.get(subject.key, Inspection)

    def _make(self, subject: Subject, grader: Grader) -> None:
        mesher = self._meshers.setdefault(threading.get_ident(), Mesher())
        try:
            with subject.snapshot.temporary() as project:
                found = _inspect(subject, project, grader, mesher)
        except (MeasurementFailed, OSError) as error:
            self.failures[subject.key] = str(error)
        else:
            self._cache.put(subject.key, found)

    def _close_meshers(self) -> None:
        while self._meshers:
            self._meshers.popitem()[1].close()


def _inspect(subject: Subject, project: Path, grader: Grader, mesher: Mesher) -> Inspection:
    instance, failed, grade = subject.instance, subject.failed_probes, None
    if failed is None:
        grade = grader.grade(instance, project)
        failed = tuple(check.name for check in grade.failures("flex"))
    sizes: dict[str, Mapping[str, float]] = {AS_WRITTEN: {}}
    sizes |= {str(probe): probe.values for probe in instance.probes if str(probe) in failed}
    try:
        solids = mesher.facet(instance, Candidate(instance, project), list(sizes.values()))
    except Rejected as reason:
        return Inspection(grade=grade, solids={AS_WRITTEN: Faceted(problem=str(reason))})
    return Inspection(grade=grade, solids=dict(zip(sizes, solids, strict=True)))


@cache
def _mesher() -> str:
    return content_name(read_text(LOCK), read_text(Path(__file__).with_name("mesh_jobs.py")))
