"""How far a run has been checked."""

from pathlib import Path
from typing import Literal

Tier = Literal["local", "self-reported", "validated"]
TIERS: tuple[Tier, ...] = ("local", "self-reported", "validated")
"""Least trusted first. A row that pools several runs has the lowest of their tiers."""


def tier_of(run: Path) -> Tier:
    submitted = (run / "submission.json").is_file() or run.parent.name == "submissions"
    return "self-reported" if submitted else "local"
