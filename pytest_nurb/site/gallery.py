"""Each task's reference part and its labelled corruptions, on the public seed."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pytest_nurb import proof
from pytest_nurb.files import read_text
from pytest_nurb.grading.snapshot import Snapshot
from pytest_nurb.proof.case import Case, covers
from pytest_nurb.proof.catalogue import every_case
from pytest_nurb.proof.survey import Survey, Surveyor
from pytest_nurb.runtime.environment import LOCK
from pytest_nurb.site.cache import Cache, content_name
from pytest_nurb.site.change import Change
from pytest_nurb.site.inspection import Subject
from pytest_nurb.site.scene import Finding, Scene
from pytest_nurb.task import Instance, Task
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.trial.workspace import write_files


@dataclass(frozen=True)
class Corruption:
    case: Case
    subject: Subject

    def labelled_fault(self, scene: Scene) -> Finding | None:
        """Of the failures that its label calls for, the one that shows most."""
        called_for = [
            each
            for each in scene.findings
            if not each.check.passed
            and covers(self.case.must_fail, f"{each.check.stage}.{each.check.name}")
        ]
        return min(called_for, key=_vagueness, default=None)

    def changes(self) -> list[Change]:
        """From the reference."""
        before = self.subject.instance.fixture | self.subject.instance.solution()
        every = (Change(name, before.get(name, ""), text) for name, text in self.case.files.items())
        return [each for each in every if each]


def has_reference(task: Task[Any]) -> bool:
    return (task.folder / "reference.py").is_file()


def reference(task: Task[Any], scratch: Path) -> Subject:
    instance = task.instance(PUBLIC_SEED)
    return Subject(instance, _project(instance, instance.solution(), scratch), ())


def corruptions(task: Task[Any], scratch: Path, surveyor: Surveyor) -> list[Corruption]:
    instance = task.instance(PUBLIC_SEED)
    return [
        Corruption(case, Subject(instance, _project(instance, case.files, scratch), None))
        for case in every_case(instance, surveyor)
        if case.must_fail
    ]


class CachedSurveyor(Surveyor):
    def __init__(self, cache: Cache) -> None:
        super().__init__()
        self._cache = cache

    def survey(self, instance: Instance) -> Survey:
        code = read_text(Path(proof.__file__).with_name("survey_jobs.py")), read_text(LOCK)
        key = content_name(*code, *(instance.fixture | instance.solution()).values())
        if (found := self._cache.get(key, Survey)) is None:
            self._cache.put(key, found := super().survey(instance))
        return found


def _project(instance: Instance, files: Mapping[str, str], scratch: Path) -> Snapshot:
    project = scratch / content_name(instance.task.name, *files, *files.values())
    write_files(project, {**instance.fixture, **files})
    return Snapshot.of(instance, project)


def _vagueness(finding: Finding) -> int:
    kind = finding.view.kind if finding.view else ""
    return ["loose", "region", "near", "point", "part", ""].index(kind)
