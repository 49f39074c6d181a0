"""What a report keeps of a stored row. There may be a million, so each is small."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pytest_nurb.report.tiers import Tier

ANY_VERSION = "(versions pooled)"
BY_CONTENT = "row-"
"""How the id of a trial with no session's id starts."""


class Agent(NamedTuple):
    """A row's identity, but for its task and revisions. What a row does not state is empty."""

    harness: str
    harness_version: str
    model: str
    effort: str
    nurb_version: str = ""
    benchmark_version: str = ""
    skill: str = ""
    nurb_requirement: str = ""

    @property
    def is_model(self) -> bool:
        """A command's `model` is only a label that its user typed."""
        return self.harness not in ("reference", "command")

    @property
    def asked(self) -> tuple[str, ...]:
        """What its user chose. The rest can change between two attempts of one run."""
        return self.harness, self.model, self.effort, self.skill, self.nurb_requirement

    @property
    def name(self) -> str:
        if self.harness == "reference":
            return "reference solutions"
        name = f'command "{self.model}"' if self.harness == "command" else self.model
        return name if self.effort == "default" else f"{name} ({self.effort})"


@dataclass(slots=True)
class Trial:
    id: str
    """The session's, or a digest of a published row."""
    run: Path
    line: int
    tier: Tier
    agent: Agent
    task: str
    seed: int
    number: int
    revision: str
    wording: str
    """Empty, unless its agent may have seen other words than others of this revision."""
    regraded: bool
    session_revision: str
    started_at: str
    resolved_model: str | None
    fell_back: bool
    flagged: bool
    passed: bool
    built: bool
    score: float
    stages: tuple[float | None, float | None, float | None]
    """Printability, dimensions and flex."""
    seconds: float | None
    """For a censored trial this is the cap, and no duration."""
    censored: bool
    tokens: float | None
    cost: float | None

    @property
    def key(self) -> tuple[str, int, int]:
        return self.task, self.seed, self.number


@dataclass(slots=True)
class Error:
    """An attempt that gave no score."""

    id: str
    run: Path
    tier: Tier
    agent: Agent
    task: str
    seed: int
    number: int
    resolved: bool = False
    """Whether a later attempt scored its trial."""

    @property
    def key(self) -> tuple[str, int, int]:
        return self.task, self.seed, self.number
