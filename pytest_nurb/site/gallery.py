"""Each task's reference part and its labelled corruptions, on the public seed."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

from pytest_nurb.grading.project import Project
from pytest_nurb.grading.worker import Worker
from pytest_nurb.proof import survey
from pytest_nurb.proof.case import Case, covers
from pytest_nurb.proof.catalogue import every_case
from pytest_nurb.site import cache
from pytest_nurb.site.built_parts import PartToDraw
from pytest_nurb.site.drawing import Drawing, ShownCheck
from pytest_nurb.site.source_files import SourceFile, changed_files
from pytest_nurb.task import Instance, Task
from pytest_nurb.task.dice import PUBLIC_SEED

_CLEAREST_FIRST = ("loose", "region", "near", "point", "part", "")


@dataclass
class Corruption:
    case: Case
    part: PartToDraw
    drawing: Drawing = field(init=False)
    """Once its part is built."""

    @property
    def task(self) -> str:
        return self.part.instance.task.name

    @property
    def fault(self) -> ShownCheck | None:
        """Of the failures that its label calls for, the one that shows most."""
        called_for = [
            each
            for each in self.drawing.checks
            if not each.check.passed
            and covers(self.case.must_fail, f"{each.check.stage}.{each.check.name}")
        ]
        return min(called_for, key=_vagueness, default=None)

    def changes(self) -> list[SourceFile]:
        reference = self.part.instance.fixture | self.part.instance.solution()
        return changed_files(reference, [SourceFile(*file) for file in self.case.files.items()])


def reference(instance: Instance) -> PartToDraw:
    return PartToDraw(instance, Project.of_texts(instance, instance.solution()), probes=())


def corruptions(task: Task[Any], worker: Worker) -> list[Corruption]:
    instance = task.instance(PUBLIC_SEED)
    return [
        Corruption(case, _part(instance, case))
        for case in every_case(instance, partial(_cached_survey, worker))
        if case.must_fail
    ]


def _part(instance: Instance, case: Case) -> PartToDraw:
    """It is rebuilt at other sizes only where no other stage shows its fault."""
    resized = all(label.partition(".")[0] == "flex" for label in case.must_fail)
    return PartToDraw(instance, Project.of_texts(instance, case.files), None, resized)


def _cached_survey(worker: Worker, instance: Instance) -> survey.Survey:
    key = f"survey {survey.VERSION} of {reference(instance).key}"
    if (found := cache.load(key, survey.Survey)) is None:
        cache.save(key, found := survey.survey(worker, instance))
    return found


def _vagueness(shown: ShownCheck) -> int:
    return _CLEAREST_FIRST.index(shown.view.kind if shown.view else "")
