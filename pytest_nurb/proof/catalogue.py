"""Every case for one instance: harmless, derived and declared."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Protocol, runtime_checkable

from pytest_nurb.errors import BadInput
from pytest_nurb.grading.grader import Grader
from pytest_nurb.proof.case import FAULTS, HARMLESS, Case
from pytest_nurb.proof.declared import CaseFile
from pytest_nurb.proof.derived import Reference
from pytest_nurb.proof.harmless import harmless
from pytest_nurb.proof.survey import Survey, survey
from pytest_nurb.task import Dice, Instance


@runtime_checkable
class HasOwnCases(Protocol):
    """An instance whose project is more than the reference part."""

    def own_cases(self) -> list[Case]: ...


def cases(instance: Instance) -> list[Case]:
    """The labelled cases, the reference first. The same instance always gives the same ones."""
    with Grader() as grader, grader.borrow() as worker:
        return [case for case in every_case(instance, partial(survey, worker)) if case.labelled]


def every_case(
    instance: Instance, survey: Callable[[Instance], Survey], pinned: bool = False
) -> list[Case]:
    """With the unlabelled ones, and if asked those that are pinned to this instance."""
    if isinstance(instance, HasOwnCases):
        return instance.own_cases()
    drawn = instance.drawn.cases() if instance.drawn and instance.drawn.cases else {}
    file, path = CaseFile.of(instance.task, drawn), instance.task.folder / "reference.py"
    if not instance.task.has_reference:
        raise BadInput(f"{path} is missing, and every case is a change to that part")
    dice = Dice(f"{instance.task.name}/selftest", instance.seed, instance.level)
    try:
        reference = Reference(instance, dice, survey)
        mirrors = reference.survey.symmetries if file.mirrors is None else file.mirrors
        derived = list(harmless(instance, dice, mirrors))
        for kind in (kind for kind in FAULTS if kind not in file.skip):
            derived += reference.corruptions(kind)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    known = dict.fromkeys([*HARMLESS, *FAULTS, *(case.name for case in derived[1:])])
    if unknown := [name for name in file.skip if name not in known]:
        raise BadInput(f"{file.path}: cannot skip {unknown[0]!r}. Choose from {', '.join(known)}")
    found = [case for case in derived if not file.skips(case)]
    found += file.cases(instance)
    if pinned:
        found += file.cases(instance, pinned=True)
    if twice := [name for name, n in Counter(case.name for case in found).items() if n > 1]:
        raise BadInput(
            f"{file.path}: another case is already called {twice[0]}. Rename [{twice[0]}]"
        )
    return found
