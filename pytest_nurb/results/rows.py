"""The stored formats. docs/results.md describes every field."""

from typing import Literal

from pydantic import Field

from pytest_nurb.grading.grade import Grade, Record

SCHEMA_VERSION = 1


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

    @property
    def key(self) -> tuple[str, int, int]:
        return self.task, self.seed, self.trial


class Session(Attempt):
    """A finished agent session, saved before it is graded."""

    session_revision: str
    nurb_version: str
    resolved_model: str | None = None
    harness_s: float
    timeout_s: float
    censored: bool = False
    usage: dict[str, int | float] = Field(default_factory=dict)
    isolation: str = "none"
    platform: str


class Row(Grade, Session):
    benchmark_version: str
    benchmark_revision: str


class ErrorRow(Attempt):
    status: Literal["error"] = "error"
    during: Literal["session", "grading"]
    error: str
    folder: str
    """Where the attempt is kept, from the run's folder."""
