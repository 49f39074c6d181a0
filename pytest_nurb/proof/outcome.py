"""Holding a grade against a case's label, and what many such outcomes prove."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from pytest_nurb.grading.grade import CheckResult, Grade
from pytest_nurb.grading.witness import Witness
from pytest_nurb.proof.case import Case, covers, dimension
from pytest_nurb.proof.difference import REACH
from pytest_nurb.task import Instance, Task


@dataclass(frozen=True)
class Outcome:
    instance: Instance
    case: Case
    grade: Grade | None
    error: str = ""
    """Why there is no grade."""
    project: Path | None = None
    """Where the case's project was kept."""
    distances: Mapping[str, float] = field(default_factory=dict)
    """From the corruption to each witness in `placed`."""

    @cached_property
    def failures(self) -> dict[str, CheckResult]:
        """The first failure under each label."""
        failed = [each for each in self.grade.checks if not each.passed] if self.grade else []
        return {each.label: each for each in reversed(failed)}

    @property
    def stopped_at_gate(self) -> bool:
        """The gate is not what the label is about, and no later check ran."""
        return "gate" in self.failures and "gate" not in self.case.must_fail

    @property
    def false_passes(self) -> list[str]:
        if self.grade is None or self.stopped_at_gate:
            return []
        return [
            label
            for label in self.case.must_fail
            if not any(covers([label], failure) for failure in self.failures)
        ]

    @property
    def false_fails(self) -> list[str]:
        allowed = [*self.case.must_fail, *self.case.may_fail]
        return [failure for failure in reversed(self.failures) if not covers(allowed, failure)]

    @property
    def placed(self) -> dict[str, Witness]:
        """The witnesses that stand for the corruption, but for those of the whole part."""
        checks = (c for c in self.instance.task.checks if not (c.paperwork or c.whole_project))
        return {
            label: witness
            for label in (dimension(check.name) for check in checks)
            if label in self.tripped and covers(self.case.must_fail, label)
            if not covers(self.case.shows_elsewhere, label)
            if (witness := self.failures[label].witness) and witness.kind != "part"
        }

    @property
    def misplaced(self) -> list[str]:
        """Where the label names only the stage, one witness at the corruption is enough."""
        away = [label for label, distance in self.distances.items() if distance > REACH]
        if len(away) == len(self.distances):
            return away
        return [label for label in away if label in self.case.must_fail]

    @property
    def wrong(self) -> bool:
        return bool(self.false_passes or self.false_fails)

    @property
    def decided(self) -> bool:
        """Whether a label was put to the test."""
        tested = self.grade is not None and self.case.labelled
        return tested and (self.wrong or not self.stopped_at_gate)

    @property
    def tripped(self) -> set[str]:
        """What a corruption failed by its own measurement, and not for a check that it needs."""
        unmeasured = {
            dimension(check.name)
            for check in self.instance.task.checks
            if any(dimension(need.name) in self.failures for need in check.needs)
        }
        return set() if self.case.harmless else set(self.failures) - unmeasured


@dataclass(frozen=True)
class Proof:
    outcomes: Sequence[Outcome]
    partial: bool = False
    """Whether cases were left out, so that a check may rightly go untripped."""

    @property
    def tasks(self) -> list[Task[Any]]:
        return list(
            {each.instance.task.name: each.instance.task for each in self.outcomes}.values()
        )

    @property
    def errors(self) -> list[Outcome]:
        return [each for each in self.outcomes if each.grade is None]

    @property
    def holds(self) -> bool:
        wrong = any(each.wrong or each.misplaced for each in self.outcomes)
        untripped = not self.partial and any(map(self.untripped, self.tasks))
        return not (self.errors or wrong or untripped)

    def of(self, task: Task[Any]) -> list[Outcome]:
        return [each for each in self.outcomes if each.instance.task.name == task.name]

    def untripped(self, task: Task[Any]) -> list[str]:
        tripped = {failure for each in self.of(task) for failure in each.tripped}
        return [row for row in self.rows(task) if not any(covers([row], each) for each in tripped)]

    def rows(self, task: Task[Any]) -> list[str]:
        """What must be tripped. nurb's rules, and the probes, count as one each."""
        # Each instance of a generated task has checks of its own.
        drawn = dict.fromkeys(each.instance.task for each in self.of(task)) or [task]
        checks = dict.fromkeys(dimension(check.name) for each in drawn for check in each.checks)
        return ["gate", "printability", *checks, "flex"]
