"""A grade as named sub-assertions, each with its own outcome."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pytest_nurb.grading.grade import STAGES, Grade, Stage


@dataclass(frozen=True)
class StageOutcome:
    stage: Stage
    outcome: Literal["passed", "failed", "skipped"]
    value: float
    reasons: tuple[str, ...] = ()


def stage_outcomes(grade: Grade, asserted: Sequence[Stage] = STAGES) -> list[StageOutcome]:
    def outcome(stage: Stage) -> StageOutcome:
        value = grade.value(stage)
        if not grade.built and stage != "gate":
            if "gate" in asserted:
                return StageOutcome(stage, "skipped", value, ("the part did not pass the gate",))
            return StageOutcome(stage, "failed", value, (f"gate: {grade.error}",))
        reasons = tuple(map(str, grade.failures(stage)))
        passed = not reasons or grade.status == "pass"
        if stage == "gate" and grade.caveat:
            reasons += (f"note: {grade.caveat}",)
        return StageOutcome(stage, "passed" if passed else "failed", value, reasons)

    return [outcome(stage) for stage in asserted]


def describe(outcomes: Sequence[StageOutcome]) -> str:
    lines = []
    for each in outcomes:
        ran = each.outcome != "skipped"
        value = f"  {each.value:.3f}" if ran and each.stage != "gate" else ""
        lines.append(f"{each.stage:<13} {each.outcome.upper()}{value}")
        lines += [f"    {reason}" for reason in each.reasons if ran]
    return "\n".join(lines)
