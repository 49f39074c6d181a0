"""The parts that a dataset is made of, before they are graded."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from pytest_nurb.batch.missing_files import check_nothing_lost, lacks_a_file
from pytest_nurb.errors import BadInput
from pytest_nurb.export.dataset.privacy import Privacy
from pytest_nurb.files import digest
from pytest_nurb.grading.grade import Grade
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.project import Project
from pytest_nurb.harness.core.registry import role_of
from pytest_nurb.proof import Case
from pytest_nurb.proof.outcome import Outcome
from pytest_nurb.proof.selection import Selection
from pytest_nurb.runs.revisions import benchmark_revision
from pytest_nurb.runs.stored_trial import NotRegradable, StoredTrial
from pytest_nurb.task import Instance, Task
from pytest_nurb.task.seeds import in_words
from pytest_nurb.task.workshop import needs_it

Origin = Literal["model", "command", "unknown", "reference", "variation", "corruption"]

MAX_CHARACTERS = 200_000
# These test how a solid is stored, in code that no designer would write.
_UNLIKE_A_MODEL = ("split_faces", "nurbs", "step_round_trip", "reordered", "with_obstacle")


class LeftOut(Exception):
    """Why a part is not in the dataset. The card counts these, so they name no path."""


@dataclass(frozen=True)
class Sample:
    instance: Instance
    files: Mapping[str, str]
    """The part, and its other files unless the fixture's stand."""
    source: Case | StoredTrial

    def __str__(self) -> str:
        if isinstance(self.source, Case):
            which = in_words(self.instance.seed, self.instance.level)
            return f"{self.instance.task.name} {which} {self.source.name}"
        return str(self.source)

    @cached_property
    def inputs(self) -> str:
        """A digest of all that decides its grade."""
        files = sorted((self.instance.fixture | dict(self.files)).items())
        texts = (text for pair in files for text in pair)
        return digest(benchmark_revision(self.instance), self.instance.id, *texts)

    @property
    def origin(self) -> Origin:
        if isinstance(self.source, StoredTrial):
            return role_of(name) if (name := self.source.session.harness) else "unknown"
        if self.source.kind == "reference":
            return "reference"
        return "variation" if self.source.harmless else "corruption"

    def confirm(self, grade: Grade) -> None:
        """Raises `LeftOut` unless this grade is a true account of the part."""
        if isinstance(self.source, Case):
            outcome = Outcome(self.instance, self.source, grade)
            as_labelled = (grade.status == "pass") == self.source.harmless
            if outcome.wrong or not outcome.decided or not as_labelled:
                raise LeftOut("its grade does not bear out its label")
            return
        row = self.source.row
        assert row
        if lacks_a_file(grade) and grade.error != row.error:
            raise LeftOut("it needs other files than its source and measurements")
        try:
            check_nothing_lost(row, grade, self.instance, self.files)
        except NotRegradable:
            raise LeftOut("its measurements were not stored") from None


def own_files(instance: Instance, files: Mapping[str, str]) -> dict[str, str]:
    """A scan or a datasheet that is as the task gave it is no part of an answer."""
    return {name: text for name, text in files.items() if text != instance.given.get(name)}


def from_corruptions(
    tasks: Sequence[Task[Any]], seeds: Sequence[int], levels: Sequence[int] | None, grader: Grader
) -> Iterator[Sample]:
    selection = Selection(tasks, seeds, levels=levels)
    for instance, case in selection.choose(selection.every(grader)):
        if case.kind not in _UNLIKE_A_MODEL:
            yield Sample(instance, case.files, case)


def reference(instance: Instance) -> Sample:
    files = instance.solution()
    return Sample(instance, files, Case("reference", "reference", files, harmless=True))


def from_trial(trial: StoredTrial, tasks: Mapping[str, Task[Any]], privacy: Privacy) -> Sample:
    """Raises `LeftOut`."""
    if trial.session.flags:
        raise LeftOut("its row is flagged")
    # A session is screened for flags when it is first graded.
    if trial.row is None:
        raise LeftOut("its session has no grade yet")
    if trial.row.task not in tasks:
        raise LeftOut("its task is unknown, or was not selected with --task")
    if tasks[trial.row.task].workshop:
        raise LeftOut(needs_it(trial.row.task))
    try:
        instance = trial.instance(tasks)
        texts = Project.read(instance, trial.candidate(instance)).own_texts(instance)
    except (NotRegradable, BadInput):
        raise LeftOut("its project is missing or cannot be graded") from None
    if instance.part_path not in texts:
        raise LeftOut("it has no part")
    # One that the agent deleted must not be graded as if the fixture's were still there.
    texts = {name: "" for name in instance.task.graded_files if name in instance.fixture} | texts
    texts = own_files(instance, texts)
    if any(len(text) > MAX_CHARACTERS or "\ufffd" in text for text in texts.values()):
        raise LeftOut(f"it is not UTF-8, or is over the limit of {MAX_CHARACTERS:,} characters")
    # Before grading, so that the verdicts are of the very text that is published.
    published = {name: privacy.without_homes(text, name) for name, text in texts.items()}
    return Sample(instance, published, trial)
