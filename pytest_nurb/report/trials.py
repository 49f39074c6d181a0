"""What a report keeps of a stored row. There may be a million, so each is small."""

import os
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, Self

from pytest_nurb.files import digest
from pytest_nurb.grading.grade import PASS_MARK, CheckResult
from pytest_nurb.harness.core.registry import role_of
from pytest_nurb.report.task_level import TaskLevel
from pytest_nurb.report.tiers import Tier
from pytest_nurb.runs import rows
from pytest_nurb.runs.layout import Key
from pytest_nurb.runs.lines import Line
from pytest_nurb.runs.stored_trial import StoredTrial

ANY_VERSION = "(versions pooled)"
_NUMBER = re.compile(r"(?<=.)_\d+$")


class Agent(NamedTuple):
    """A row's identity, but for its task and revisions. What a row does not state is empty."""

    harness: str
    harness_version: str
    model: str
    effort: str
    nurb_version: str = ""
    benchmark_version: str = ""
    """Of another tool only. Our revisions say all that a release of ours could."""
    skill: str = ""
    nurb_requirement: str = ""
    allowed_hosts: str = ""
    short_cap_s: float = 0
    """A --timeout that cut sessions short, where this agent has also run under a longer one."""

    @property
    def is_reference(self) -> bool:
        return role_of(self.harness) == "reference"

    @property
    def changes(self) -> list[str]:
        """How it was run otherwise than usual."""
        changed = {
            "skill": self.skill,
            "nurb": self.nurb_requirement,
            "allows": self.allowed_hosts,
            "timeout": self.short_cap_s and f"{self.short_cap_s:g}s",
        }
        return [f"{name} {value}" for name, value in changed.items() if value]

    @property
    def is_model(self) -> bool:
        """A command's `model` is only a label that its user typed."""
        return role_of(self.harness) == "model"

    @property
    def asked(self) -> tuple[str, ...]:
        """What its user chose. The rest can change between two attempts of one run."""
        changed = self.skill, self.nurb_requirement, self.allowed_hosts
        return self.harness, self.model, self.effort, *changed

    @property
    def name(self) -> str:
        if self.is_reference:
            return "reference solutions"
        name = f'command "{self.model}"' if role_of(self.harness) == "command" else self.model
        return name if self.effort == "default" else f"{name} ({self.effort})"


@dataclass(slots=True)
class Attempt:
    id: str
    """The session's, or a digest of a published row."""
    run: Path
    tier: Tier
    agent: Agent
    task: str
    seed: int
    number: int
    level: int | None

    @property
    def key(self) -> tuple[TaskLevel, int, int]:
        return TaskLevel.of(self), self.seed, self.number

    @property
    def place(self) -> str:
        """Among the trials of its task."""
        return f"level {self.level}, " * bool(self.level) + f"seed {self.seed}, trial {self.number}"


class FailedCheck(NamedTuple):
    stage: str
    name: str
    weight: float


@dataclass(slots=True)
class Trial(Attempt):
    """A flagged one fails and scores 0, whatever its grade, so that no flag raises a figure."""

    revision: str
    wording: str
    """Empty, unless its agent may have seen other words than others of this revision."""
    regraded: bool
    isolation: str
    """Empty where its row does not say."""
    session_revision: str
    started_at: str
    resolved_model: str | None
    fell_back: bool
    flagged: bool
    passed: bool
    built: bool
    score: float
    reward: float | None
    stages: tuple[float | None, ...]
    """Printability, dimensions and flex."""
    gate_reason: str
    failed_checks: tuple[FailedCheck, ...]
    material: float | None
    """The `volume_ratio` of a pass."""
    timeout_s: float | None
    seconds: float | None
    """For a censored trial this is the cap, and no duration."""
    censored: bool
    tokens: float | None
    cost: float | None
    cost_estimated: bool
    release: str
    """Its `benchmark_version`."""
    stored: StoredTrial | None = None

    @classmethod
    def of(cls, stored: StoredTrial, tier: Tier, whole: bool) -> Self:
        row, original = stored.row, (stored.line.replaces or stored.line).record
        assert row
        stated = row.stages.model_dump(exclude_unset=True)
        score = 0.0 if row.flags else row.score
        return cls(
            id=row.session_id or rows.content_id(original),
            run=stored.run,
            tier=tier,
            agent=_agent_of(row),
            task=sys.intern(row.task),
            seed=row.seed,
            number=row.trial,
            level=row.level,
            revision=sys.intern(row.benchmark_revision),
            wording=_wording(row),
            regraded=row.regrade is not None,
            isolation=sys.intern(row.isolation) if "isolation" in row.model_fields_set else "",
            session_revision=row.session_revision,
            started_at=row.started_at,
            resolved_model=row.resolved_model,
            fell_back=bool(row.fallback_model),
            flagged=bool(row.flags),
            passed=score >= PASS_MARK,
            built=row.built,
            score=score,
            reward=0.0 if row.flags else row.reward,
            stages=tuple(map(stated.get, ("lint", "dims", "flex"))) if score else (0, 0, 0),
            gate_reason=row.gate_reason or "",
            failed_checks=_failed(row.checks),
            material=row.volume_ratio if score >= PASS_MARK else None,
            timeout_s=row.timeout_s,
            seconds=row.harness_s,
            censored=row.censored,
            tokens=_tokens(row),
            cost=_cost(row),
            cost_estimated=row.cost_basis in ("estimate", "price"),
            release=sys.intern(row.benchmark_version),
            stored=stored if whole else None,
        )

    def name_failures(self, checks: Iterable[CheckResult]) -> None:
        """For a row that lists no checks, from another grade of its part."""
        self.failed_checks = _failed(checks)

    def kind_of(self, check: str) -> str:
        """With levels, a check such as `boss_2` is of another boss in each instance."""
        return _NUMBER.sub("", check) if self.level else check

    def where(self, public: bool = False) -> str:
        """Its folder. A `public` path does not name the user's home."""
        run = self.run.absolute()
        if run.is_relative_to(here := Path.cwd()):
            run = run.relative_to(here)
        elif public and run.is_relative_to(home := Path.home()):
            run = "~" / run.relative_to(home)
        key = Key(self.task, self.seed, self.number, self.level)
        for folder in (key.folder, f"{self.task}/trial_{self.number}"):
            if os.path.isdir(self.run / folder):  # noqa: PTH112 (a name may be too long for Path)
                return str(run / folder)
        return f"{TaskLevel.of(self)} seed {self.seed} trial {self.number} in {run}"


@dataclass(slots=True)
class Error(Attempt):
    """An attempt that gave no score."""

    resolved: bool
    """Whether a later attempt scored its trial."""

    @classmethod
    def of(cls, line: Line[rows.ErrorRow], tier: Tier, resolved: bool) -> Self:
        error = line.record
        known_by = error.session_id or digest(line.text.strip())
        which = error.task, error.seed, error.trial, error.level
        return cls(known_by, line.file.parent, tier, _agent_of(error), *which, resolved)


_shared_agent = cache(Agent)
_shared_check = lru_cache(4096)(FailedCheck)


def _agent_of(attempt: rows.Attempt) -> Agent:
    harness, model, effort, skill, nurb, hosts = attempt.choice
    nurb_version, release = (getattr(attempt, n, "") for n in ("nurb_version", "benchmark_version"))
    ours = attempt.session_id or getattr(attempt, "regrade", None)
    # `reference` has no version but the package's.
    version = "" if role_of(harness) == "reference" else attempt.harness_version.strip()
    versions = str(nurb_version or "").strip(), "" if ours else str(release or "").strip()
    return _shared_agent(harness, version, model, effort, *versions, skill, nurb, hosts)


def _failed(checks: Iterable[CheckResult]) -> tuple[FailedCheck, ...]:
    """Each seed has other probes, so those have no name."""
    return tuple(
        _shared_check(each.stage, "" if each.stage == "flex" else each.name, each.weight)
        for each in checks
        if not each.passed and each.weight > 0
    )


def _cost(row: rows.Row) -> float | None:
    """CLIs say 0 for a model whose price they do not know. At its user's own price, 0 is a cost."""
    cost = row.usage.get("total_cost_usd")
    return cost if cost or row.cost_basis == "price" else None


def _wording(row: rows.Row) -> str:
    if row.regrade is None or row.regrade.same_words:
        return ""
    return row.regrade.was.benchmark_revision or row.session_revision or "unknown"


def _tokens(row: rows.Row) -> float | None:
    if not {"input_tokens", "output_tokens"} <= row.usage.keys():
        return None
    kinds = ("input", "output", "cache_creation_input", "cache_read_input")
    return sum(row.usage.get(f"{kind}_tokens", 0) for kind in kinds) or None
