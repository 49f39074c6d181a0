"""The names of the files and folders in a run. docs/results.md describes each."""

import itertools
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pytest_nurb.files import digest
from pytest_nurb.harness.core.supervisor import STDERR as STDERR
from pytest_nurb.harness.core.supervisor import TRANSCRIPT as TRANSCRIPT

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

ATTEMPT_FOLDERS = "*/seed_*/trial_*"
_ATTEMPT_FOLDER = re.compile(r"([^/]+)/seed_(\d{1,20})/trial_(\d{1,9})(?:_([a-z]+)_\d+)?")


class Key(NamedTuple):
    """Which trial of a run."""

    task: str
    seed: int
    trial: int

    def __str__(self) -> str:
        return f"{self.task}-seed{self.seed}-trial{self.trial}"

    @property
    def folder(self) -> str:
        return f"{self.task}/seed_{self.seed}/trial_{self.trial}"


def parse_folder(name: str) -> tuple[Key, str | None] | None:
    """Whose attempt a folder such as `leg_cup/seed_13/trial_2_error_1` is, and why it is aside."""
    found = _ATTEMPT_FOLDER.fullmatch(name)
    return (Key(found[1].lower(), int(found[2]), int(found[3])), found[4]) if found else None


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
