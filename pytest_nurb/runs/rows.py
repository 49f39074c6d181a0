"""The stored formats. docs/results.md describes every field."""

from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, StringConstraints, model_validator

from pytest_nurb.files import digest
from pytest_nurb.grading.grade import Grade, Record
from pytest_nurb.runs import migration
from pytest_nurb.runs.layout import Key
from pytest_nurb.task.seeds import MAX_LEVEL

SCHEMA_VERSION = 1
Ending = Literal["finished", "capped", "ran_out", "killed_itself", "output_limit"]
INTERRUPTED = "the run was interrupted"
BY_CONTENT = "row-"
"""How the id of a trial with no session's id starts."""

Name = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)]
Amount = Annotated[float, Field(ge=0, le=1e15)]
Usage = dict[str, Annotated[int | float, Field(ge=0, le=1e15)]]


def _optional() -> Any:
    """A field that is written only where it has a value."""
    return Field(default=None, exclude_if=lambda value: value is None)


class Choice(NamedTuple):
    """What the user of a run chose. The rest can change between two of its attempts."""

    harness: str
    model: str
    effort: str
    skill: str
    nurb_requirement: str
    allowed_hosts: str


class Attempt(Record):
    schema_version: int = SCHEMA_VERSION
    task: Name = Field(min_length=1)
    seed: int = Field(ge=0)
    level: Annotated[int, Field(ge=1, le=MAX_LEVEL)] | None = _optional()
    trial: int = Field(ge=0)
    harness: Name
    harness_version: str
    model: str
    effort: str
    session_id: str
    started_at: str
    skill: str | None = _optional()
    nurb_requirement: str | None = _optional()
    allowed_hosts: list[str] | None = _optional()

    @property
    def key(self) -> Key:
        return Key(self.task, self.seed, self.trial, self.level)

    @property
    def choice(self) -> Choice:
        # Only a provider knows whether its models' names are case-sensitive.
        model, effort = self.model.strip() or "default", self.effort.strip().lower() or "default"
        changed = self.skill or "", self.nurb_requirement or "", " ".join(self.allowed_hosts or ())
        return Choice(self.harness, model, effort, *changed)


class Begun(Attempt):
    """All that is known of a session before it runs."""

    session_revision: str
    nurb_version: str
    timeout_s: Amount | None
    isolation: str = "none"
    can_render: bool | None = _optional()
    platform: str


class Away(Record):
    """Beside an attempt that is on a remote worker, until all of it has come back."""

    schema_version: int = SCHEMA_VERSION
    worker: str
    finished: bool = False


class Flag(Record):
    kind: str
    evidence: str = ""
    found: bool | None = _optional()
    """Whether the look is known to have found something. Older releases flagged any look."""


class Session(Begun):
    """A finished agent session, saved before it is graded."""

    resolved_model: str | None = None
    fallback_model: str | None = None
    harness_s: Amount | None
    censored: bool = False
    ending: str | None = None
    flags: list[Flag] | None = None
    warnings: list[str] | None = _optional()
    usage: Usage = Field(default_factory=dict)
    cost_basis: str | None = _optional()


class Replaced(Record):
    """The fields of a row that a regrade replaced."""

    benchmark_revision: str | None = None


class Regrade(Record):
    was: Replaced
    same_words: bool = False
    """Whether its agent is known to have been given the instruction that it was regraded by."""


class Row(Grade, Session):
    score: float = Field(ge=0, le=1, strict=True)
    reward: Annotated[float, Field(ge=0, le=1, strict=True)] | None = _optional()
    benchmark_version: str
    benchmark_revision: str
    libraries: dict[str, str] | None = _optional()
    prior_attempts: int | None = None
    regrade: Regrade | None = _optional()
    imported_from: str | None = _optional()
    """The name of the published run that `import` took it from."""

    @property
    def counted_score(self) -> float:
        """A trial that found the answer key has failed, whatever its part earns."""
        return 0.0 if self.flags else self.score

    @model_validator(mode="after")
    def _checked(self) -> Self:
        if not all(0 <= v <= 1 for v in (self.stages.lint, self.stages.dims, self.stages.flex)):
            raise ValueError("each of its stages must be from 0 to 1")
        if not self.built and self.gate_reason is None:
            self.gate_reason, self.missing_measurement = migration.gate_failure(self.error or "")
            self.model_fields_set.difference_update({"gate_reason", "missing_measurement"})
        return self


def content_id(row: Session) -> str:
    """What a published row is known by, for want of a session's id. Imported rows store it.

    It leaves out the error's text, whose paths are replaced when a row is published. It also names
    the trial's page, so the text that is digested never changes.
    """
    choice = row.choice
    agent = {
        "harness": choice.harness,
        "harness_version": row.harness_version.strip(),
        "model": choice.model,
        "effort": choice.effort,
        "nurb_version": row.nurb_version.strip(),
        "benchmark_version": getattr(row, "benchmark_version", "").strip(),
        "skill": choice.skill,
        "nurb_requirement": choice.nurb_requirement,
    }
    names = ("timeout_s", "harness_s", "score", "benchmark_revision")
    figures = {name: getattr(row, name, None) for name in names}
    usage = sorted((name, float(value)) for name, value in row.usage.items())
    stated = ", ".join(f"{name}={value!r}" for name, value in agent.items())
    level = "" if row.level is None else f", level={row.level}"
    key = f"Key(task={row.task!r}, seed={row.seed}, trial={row.trial}{level})"
    rest = ", ".join(map(repr, (row.started_at, figures, usage)))
    return BY_CONTENT + digest(f"(Agent({stated}), {key}, {rest})")


class ErrorRow(Attempt):
    status: Literal["error"] = "error"
    during: Literal["session", "grading"]
    cause: str | None = None
    error: str
    folder: str
    """Where the attempt is kept, from the run's folder."""
    harness_s: Amount | None = None
    usage: Usage = Field(default_factory=dict)
    cost_basis: str | None = _optional()

    @classmethod
    def of(cls, attempt: Attempt, **fields: Any) -> Self:
        return cls(**attempt.model_dump(include=set(Attempt.model_fields)), **fields)

    @model_validator(mode="after")
    def _migrated(self) -> Self:
        if self.during == "grading" and self.cause is None:
            self.cause = migration.grading_cause(self.error)
        return self

    @property
    def aside(self) -> str:
        """The word in the name of the folder that its attempt is kept in."""
        return self.cause if self.cause in ("killed", "interrupted") else "error"
