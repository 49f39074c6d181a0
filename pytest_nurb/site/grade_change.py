"""How today's grade of a part differs from its stored one, and why."""

from dataclasses import dataclass

from pytest_nurb.grading.grade import PASS_MARK, STAGES, CheckResult, Grade, Stage
from pytest_nurb.runs.rows import Row
from pytest_nurb.runtime.environment import nurb_version

_STORED_AS: dict[Stage, str] = dict(zip(STAGES[1:], ("lint", "dims", "flex"), strict=True))


@dataclass(frozen=True)
class GradeChange:
    was: Row
    today: Grade
    same_revision: bool

    @property
    def pass_is_lost(self) -> bool:
        return self.was.score >= PASS_MARK > self.today.score

    @property
    def pass_is_gained(self) -> bool:
        return self.today.score >= PASS_MARK > self.was.score

    @property
    def reason(self) -> str:
        if self.same_revision:
            return (
                "The task and the grader are unchanged, so the part builds differently from one "
                "time or machine to the next, or its stored files are not those that were graded."
            )
        then, now = self.was.nurb_version or "of an unknown version", nurb_version()
        nurb = "" if then == now else f" It was built with nurb {then}, and today with {now}."
        if self.was.session_id or self.was.regrade:
            return f"It was scored under another revision of the task or the grader.{nurb}"
        return (
            "It was scored by another project's grader, which has other checks and weights, and "
            f"its agent was told the task in other words.{nurb}"
        )

    @property
    def moved_stages(self) -> list[Stage]:
        stated = self.was.stages.model_fields_set if self.was.built and self.today.built else ()
        return [
            stage
            for stage, name in _STORED_AS.items()
            if name in stated and abs(self.was.value(stage) - self.today.value(stage)) >= 0.001
        ]

    @property
    def now_failing(self) -> list[CheckResult]:
        """Where the row lists no checks, all that fail today."""
        return _failing_only_in(self.today, self.was)

    @property
    def no_longer_failing(self) -> list[CheckResult]:
        return _failing_only_in(self.was, self.today) if self.today.built else []


def _failing_only_in(one: Grade, other: Grade) -> list[CheckResult]:
    both = {(check.stage, check.name) for check in other.checks if not check.passed}
    return [c for c in one.checks if not c.passed and (c.stage, c.name) not in both]
