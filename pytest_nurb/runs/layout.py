"""The names of the files and folders in a run. docs/results.md describes each."""

import itertools
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pytest_nurb.files import digest
from pytest_nurb.harness.core.supervisor import STDERR as STDERR
from pytest_nurb.harness.core.supervisor import TRANSCRIPT as TRANSCRIPT
from pytest_nurb.task.seeds import in_words, instance_name

# In a run's folder.
RESULTS, ERRORS, UNREADABLE = "results.jsonl", "errors.jsonl", "unreadable.txt"
REGRADED, NOT_REGRADED = "regraded.jsonl", "not_regraded.jsonl"
SHARD, MERGED, DUPLICATES = "shard.json", "merged.json", "duplicates.jsonl"
SUBMISSION, LOCKS = "submission.json", ".locks"

# In an attempt's folder.
INSTRUCTION, PROJECT = "instruction.txt", "project"
ATTEMPT, SESSION, ROW = "attempt.json", "session.json", "row.json"
ERROR, ERROR_TEXT = "error.json", "error.txt"
LIVE_PROJECT, AWAY = "live_project.txt", "away.json"

ATTEMPT_FOLDERS = ("*/seed_*/trial_*", "*/level_*/seed_*/trial_*")
_ATTEMPT_FOLDER = re.compile(
    r"([^/]+)(?:/level_([1-9]\d?))?/seed_(\d{1,20})/trial_(\d{1,9})(?:_([a-z]+)_\d+)?"
)


class Key(NamedTuple):
    """Which trial of a run."""

    task: str
    seed: int
    trial: int
    level: int | None = None

    def __str__(self) -> str:
        return f"{instance_name(self.task, self.seed, self.level)}-trial{self.trial}"

    def __lt__(self, other: tuple[Any, ...]) -> bool:
        """A run can hold a task from before and after it gained levels, and None has no order."""
        return _order(*self) < _order(*other)

    @property
    def folder(self) -> str:
        return f"{instance_folder(self.task, self.seed, self.level)}/trial_{self.trial}"

    @property
    def words(self) -> str:
        return f"{self.task} {in_words(self.seed, self.level)} trial {self.trial}"


def instance_folder(task: str, seed: int, level: int | None) -> str:
    return f"{task}/seed_{seed}" if level is None else f"{task}/level_{level}/seed_{seed}"


def _order(task: str, seed: int, trial: int, level: int | None) -> tuple[str, int, int, int]:
    return task, level or 0, seed, trial


def parse_folder(name: str) -> tuple[Key, str | None] | None:
    """Whose attempt a folder such as `leg_cup/seed_13/trial_2_error_1` is, and why it is aside."""
    if not (found := _ATTEMPT_FOLDER.fullmatch(name)):
        return None
    task, level, seed, trial, aside = found.groups()
    return Key(task.lower(), int(seed), int(trial), int(level) if level else None), aside


def name_aside(path: Path, why: str) -> Path:
    names = (path.with_name(f"{path.name}_{why}_{k}") for k in itertools.count(1))
    return next(name for name in names if not name.exists())


def run_label(
    harness: str,
    model: str,
    effort: str,
    skill: str | None = None,
    nurb: str | None = None,
    hosts: Sequence[str] | None = None,
) -> str:
    """The name of a run's folder."""
    agent = f"{harness}-{model}-{effort}"
    safe = _safe(agent)[:120]
    # The digest keeps `a/b` and `a:b` apart.
    names = [safe, digest(agent)[:6] if safe != agent else None, skill and f"skill-{skill}", nurb]
    names += [f"hosts-{digest(*hosts)[:6]}"] if hosts else []
    return _safe("-".join(filter(None, names)))


def _safe(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9._-]", "_", name)
