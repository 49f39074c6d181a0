"""A grade, and the arithmetic of its score."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from pytest_nurb.geometry.space import Point
from pytest_nurb.grading.motion import StoredMotion
from pytest_nurb.grading.reward import reward_short_of_a_pass
from pytest_nurb.grading.witness import Witness
from pytest_nurb.runtime.protocol import StopReason
from pytest_nurb.task.checks import Role

PASS_MARK = 0.99
Stage = Literal["gate", "printability", "dimension", "flex"]
STAGES: tuple[Stage, ...] = ("gate", "printability", "dimension", "flex")
BuildError = Literal[
    "raised", "missing_measurement", "missing_module", "missing_file", "os_error", "out_of_memory"
]
"""What a build says that it raised. A part could raise any of these at will, so they are all that
its own process may report."""
GateReason = Literal[
    "no_part",
    "project_too_large",
    "file_too_large",
    BuildError,
    StopReason,
    "forged",
    "not_one_solid",
]
STAGE_WEIGHTS: dict[Stage, float] = {"printability": 0.3, "dimension": 0.5, "flex": 0.2}
PENALTIES = {"fail": 0.5, "warn": 0.25}
WITNESSES: dict[str, Any] = {"checks": {"__all__": {"witness", "motion"}}}
"""What to leave out of a file of many grades, where they would be most of its size."""


class Record(BaseModel):
    """Stored data. Fields that this release does not know survive a read and a write."""

    model_config = ConfigDict(extra="allow")


class CheckResult(Record):
    stage: Stage
    name: str
    passed: bool
    weight: float = 1
    """Its share of the stage. For a printability finding, what it takes off."""
    margin: float | None = Field(default=None, exclude_if=lambda margin: margin is None)
    """How near it came, from 0 to 1."""
    role: Role | None = Field(default=None, exclude_if=lambda role: role is None)
    message: str = ""
    at: Point | None = None
    witness: Witness | None = Field(default=None, exclude_if=lambda witness: witness is None)
    motion: StoredMotion | None = Field(default=None, exclude_if=lambda motion: motion is None)
    """What the check moved, up to where it jammed."""
    dismissed: str | None = Field(default=None, exclude_if=lambda reason: reason is None)
    """Why a finding of nurb's is not true of the shape. It has then passed, and costs nothing."""

    def __str__(self) -> str:
        return f"{self.name}: {self.message}"

    @property
    def label(self) -> str:
        """As a selftest case names it: a stage (`flex`) or one check of it (`dimension.walls`)."""
        return self.stage if self.stage in ("gate", "flex") else f"{self.stage}.{self.name}"


class Stages(Record):
    """Under the names that published nurb results use."""

    lint: float = 0.0
    dims: float = 0.0
    flex: float = 0.0


class Grade(Record):
    status: Literal["pass", "fail"]
    built: bool
    score: float
    reward: float | None = Field(default=None, exclude_if=lambda reward: reward is None)
    """How near the part is to a pass, from 0 to 1. Format 1 and published rows have none."""
    stages: Stages
    error: str | None = None
    """Why the part did not pass the gate, in words for people. Code reads `gate_reason`."""
    gate_reason: GateReason | None = Field(default=None, exclude_if=lambda reason: reason is None)
    missing_measurement: str | None = Field(default=None, exclude_if=lambda name: name is None)
    """The entry that the part asked for, when that is the reason."""
    unrepeatable: str | None = Field(default=None, exclude_if=lambda how: how is None)
    """How a second build of the part differed from the one that was graded, if it did."""
    checks: list[CheckResult]
    volume_ratio: float | None = None
    """Volume over the task's reference volume, where it has one. Not scored."""
    state: str | None = Field(default=None, exclude_if=lambda state: state is None)
    """What was wrong with a repair task's starting project."""
    mended: int | None = Field(default=None, exclude_if=lambda count: count is None)
    """How many of that project's faults are gone, if it had any."""

    @classmethod
    def gated(
        cls, error: str, reason: GateReason | None = None, measurement: str | None = None
    ) -> "Grade":
        return cls(
            status="fail",
            built=False,
            score=0.0,
            reward=0.0,
            stages=Stages(),
            error=error,
            gate_reason=reason,
            missing_measurement=measurement,
            checks=[CheckResult(stage="gate", name="gate", passed=False, margin=0, message=error)],
        )

    @classmethod
    def scored(
        cls, checks: Sequence[CheckResult], volume_ratio: float | None, mended: int | None = None
    ) -> "Grade":
        def share(stage: Stage) -> float:
            among = [each for each in checks if each.stage == stage]
            earned = sum(each.weight for each in among if each.passed)
            return earned / sum(each.weight for each in among) if among else 0

        penalty = sum(c.weight for c in checks if c.stage == "printability" and not c.passed)
        lint, dims, flex = max(0.0, 1 - penalty), share("dimension"), share("flex")
        of_lint, of_dims, of_flex = STAGE_WEIGHTS.values()
        score = round(of_lint * lint + of_dims * dims + of_flex * flex, 4)
        return cls(
            status="pass" if score >= PASS_MARK else "fail",
            built=True,
            score=score,
            reward=1.0 if score >= PASS_MARK else round(reward_short_of_a_pass(checks, mended), 6),
            stages=Stages(lint=round(lint, 4), dims=round(dims, 4), flex=round(flex, 4)),
            checks=[CheckResult(stage="gate", name="gate", passed=True, margin=1), *checks],
            volume_ratio=volume_ratio,
            mended=mended,
        )

    @property
    def verdict(self) -> str:
        return f"{self.status} {self.score:.3f}"

    @property
    def caveat(self) -> str | None:
        return self.unrepeatable and f"the part builds differently each time ({self.unrepeatable})"

    @property
    def remark(self) -> str:
        """For a line of progress."""
        return f"{self.verdict}, but {self.caveat}" if self.caveat else self.verdict

    def value(self, stage: Stage) -> float:
        values = (float(self.built), self.stages.lint, self.stages.dims, self.stages.flex)
        return values[STAGES.index(stage)]

    def failures(self, stage: Stage) -> list[CheckResult]:
        return [each for each in self.checks if each.stage == stage and not each.passed]
