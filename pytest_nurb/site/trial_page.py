"""What a trial's page shows. Today's grade is never passed off as the stored one."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pytest_nurb.batch.changes import changes
from pytest_nurb.batch.missing_files import check_nothing_lost
from pytest_nurb.errors import BadInput
from pytest_nurb.grading.grade import CheckResult, Grade
from pytest_nurb.grading.project import Project
from pytest_nurb.repair.definition import RepairInstance
from pytest_nurb.report.intervals import Cell
from pytest_nurb.report.standing import Standing
from pytest_nurb.report.task_level import TaskLevel
from pytest_nurb.report.trials import Trial
from pytest_nurb.runs.layout import INSTRUCTION, PROJECT, TRANSCRIPT
from pytest_nurb.runs.revisions import benchmark_revision
from pytest_nurb.runs.stored_trial import NotRegradable
from pytest_nurb.runtime.environment import nurb_version
from pytest_nurb.site.built_parts import BuiltPart, PartToDraw
from pytest_nurb.site.failures import Findings
from pytest_nurb.site.grade_change import GradeChange
from pytest_nurb.site.source_files import SourceFile, changed_files, read_source, read_sources
from pytest_nurb.task import Instance, Task
from pytest_nurb.task.measurements import FILENAME


@dataclass(frozen=True)
class ShownGrade:
    checks: list[CheckResult]
    built: BuiltPart = field(default_factory=BuiltPart)
    checks_are_todays: bool = False
    change: GradeChange | None = None

    @property
    def explaining(self) -> list[CheckResult]:
        """Without those of a stage that lost far more when it was stored than they cost today."""
        if not (change := self.change):
            return self.checks
        was, today = change.was.value, change.today.value
        return [c for c in self.checks if 2 * (1 - today(c.stage)) >= 1 - was(c.stage)]

    @property
    def findings(self) -> Findings:
        failed = frozenset(check.label for check in self.checks if not check.passed)
        return Findings(failed, frozenset(c.label for c in self.checks), self.checks_are_todays)


class TrialPage:
    def __init__(
        self, trial: Trial, tasks: Mapping[str, Task[Any]], made: dict[Cell, Instance]
    ) -> None:
        """It shares the instances that were `made` for other pages, since some take a second."""
        assert trial.stored
        assert trial.stored.row
        self.trial, self.row, self._stored = trial, trial.stored.row, trial.stored
        agent = trial.agent
        self._same_nurb = agent.nurb_version == nurb_version() and not agent.nurb_requirement
        self.instance: Instance | None = None
        self.part: PartToDraw | None = None
        self.why_not_drawn = ""
        try:
            if (cell := (TaskLevel.of(trial), trial.seed)) not in made:
                made[cell] = self._stored.instance(tasks)
            self.instance = made[cell]
            project = Project.read(self.instance, self._stored.candidate(self.instance))
            self.part = PartToDraw(self.instance, project, self._failed_probes())
        except (NotRegradable, BadInput, OSError) as reason:
            self.why_not_drawn = str(reason).replace(str(trial.run), trial.run.name)

    @property
    def repair(self) -> RepairInstance | None:
        return self.instance if isinstance(self.instance, RepairInstance) else None

    @property
    def alone(self) -> Standing:
        """As a row of its own, for the marks and the figures that a row has."""
        return Standing(self.trial.agent, 1, trials=[self.trial])

    @property
    def first_score(self) -> float | None:
        """Before it was regraded or imported."""
        score = getattr(self.row.regrade.was, "score", None) if self.row.regrade else None
        return score if isinstance(score, int | float) else None

    def grade(self, built: BuiltPart) -> ShownGrade:
        stored = self._checks()
        if not stored and self.row.error and not self.row.built:
            stored = Grade.gated(self.row.error).checks
        if not (self.part and (today := built.grade)):
            return ShownGrade(stored, built)
        texts = self.part.project.own_texts(self.part.instance)
        try:
            check_nothing_lost(self.row, today, self.part.instance, texts)
        except NotRegradable as reason:
            return ShownGrade(stored, BuiltPart(why_not_built=str(reason)))
        checks = [_with_witness(each, today) for each in stored] or today.checks
        change = GradeChange(self.row, today, self._same_revision())
        return ShownGrade(checks, built, not stored, change if changes(self.row, today) else None)

    def instruction(self) -> str:
        with contextlib.suppress(OSError):
            if file := read_source(INSTRUCTION, self._stored.file(INSTRUCTION)):
                return file.text
        return ""

    def transcript(self) -> Path | None:
        found = map(self._stored.file, (TRANSCRIPT, f"{TRANSCRIPT}.gz"))
        return next((file for file in found if file and file.is_file()), None)

    def sources(self) -> list[SourceFile]:
        with contextlib.suppress(OSError):
            if project := self._project():
                return read_sources(project, self._answer())
        return []

    def changes(self) -> list[SourceFile] | None:
        """What the agent did to the files that it was to repair, if its project is stored."""
        with contextlib.suppress(OSError):
            if self.repair and (project := self._project()):
                files = [
                    read_source(name, project.file(name)) or SourceFile(name, "")
                    for name in (*self._answer(), FILENAME)
                ]
                return changed_files(self.repair.fixture, files)
        return None

    def _same_revision(self) -> bool:
        assert self.instance
        row = self.row
        return row.benchmark_revision == benchmark_revision(self.instance, row.harness, row.skill)

    def _checks(self) -> list[CheckResult]:
        """Stored witnesses fit only a solid that the same nurb builds."""
        return self._stored.witnessed_checks() if self._same_nurb else self.row.checks

    def _failed_probes(self) -> tuple[str, ...] | None:
        """`None` unless today's grader made the stored grade, and said where each check fails."""
        checks = self._checks()
        failed = [check for check in checks if not check.passed and check.stage != "gate"]
        current = self._same_nurb and self._same_revision()
        # A line of results has no motions, which even a check that passed may have made.
        if self.instance and self.instance.task.several and not any(c.motion for c in checks):
            return None
        if checks and current and all(check.witness for check in failed):
            return tuple(check.name for check in failed if check.stage == "flex")
        return None

    def _answer(self) -> list[str]:
        """The part, and the graded files beside it, such as its card."""
        if not (instance := self.instance):
            return [f"parts/{self.row.task}.py"]
        written = (name for name in instance.task.graded_files if name.startswith("parts/"))
        return [instance.part_path, *written]

    def _project(self) -> Project | None:
        """A published trial may keep its project's files in its own folder."""
        folder = self._stored.file(".")
        if folder and (folder / PROJECT).is_dir():
            folder = self._stored.file(PROJECT)
        return Project.of_folder(folder) if folder else None


def _with_witness(check: CheckResult, today: Grade) -> CheckResult:
    """Today's witness stands only for a failure of the same check at the same place."""
    shown = (c for c in today.checks if not c.passed or (c.motion and check.passed))
    same = (c for c in shown if (c.stage, c.name, c.at) == (check.stage, check.name, check.at))
    if not (found := next(same, None)):
        return check
    return check.model_copy(update={"witness": found.witness, "motion": found.motion})
