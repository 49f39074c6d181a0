"""The stored formats. docs/results.md describes every field."""

from typing import Literal

from pydantic import Field

from pytest_nurb.grading.grade import Grade, Record

SCHEMA_VERSION = 1
Ending = Literal["finished", "capped", "ran_out", "killed_itself", "output_limit"]


class Attempt(Record):
    schema_version: int = SCHEMA_VERSION
    task: str
    seed: int
    trial: int
    harness: str
    harness_version: str
    model: str
    effort: str
    session_id: str
    started_at: str
    skill: str | None = Field(default=None, exclude_if=lambda skill: skill is None)
    nurb_requirement: str | None = Field(default=None, exclude_if=lambda label: label is None)

    @property
    def key(self) -> tuple[str, int, int]:
        return self.task, self.seed, self.trial


class Begun(Attempt):
    """All that is known of a session before it runs."""

    session_revision: str
    nurb_version: str
    timeout_s: float
    isolation: str = "none"
    platform: str


class Away(Record):
    """Beside an attempt that is on a remote worker, until all of it has come back."""

    schema_version: int = SCHEMA_VERSION
    worker: str
    finished: bool = False


class Flag(Record):
    kind: str
    evidence: str


class Session(Begun):
    """A finished agent session, saved before it is graded."""

    resolved_model: str | None = None
    fallback_model: str | None = None
    harness_s: float
    censored: bool = False
    ending: str | None = None
    flags: list[Flag] | None = None
    usage: dict[str, int | float] = Field(default_factory=dict)


class Row(Grade, Session):
    benchmark_version: str
    benchmark_revision: str
    prior_attempts: int | None = None


class ErrorRow(Attempt):
    status: Literal["error"] = "error"
    during: Literal["session", "grading"]
    cause: str | None = None
    error: str
    folder: str
    """Where the attempt is kept, from the run's folder."""
    harness_s: float | None = None
    usage: dict[str, int | float] = Field(default_factory=dict)
