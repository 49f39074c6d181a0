"""The built-in suites' tasks, and a repair row split by the state that its projects were in."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TypeVar

from pytest_nurb.report.standing import Standing
from pytest_nurb.report.trials import Attempt
from pytest_nurb.task.discovery import builtin_names, find_task

AttemptT = TypeVar("AttemptT", bound=Attempt)

RANKED = "frontier", "hard"
"""The suites, besides the core, whose table is like the overall one."""

# Doing nothing passes every clean case, so those join no other figure.
STATE_GROUPS = {
    "repair": ("script", "doc", "joint"),
    "script": ("script",),
    "doc": ("doc",),
    "joint": ("joint",),
    "clean": ("clean",),
}
POOLED_LEVELS = "Each task counts the same. A row has a level only if it ran every task there."
STATE_MEANINGS = (
    "In the script state the part was wrong, in doc its card, and in joint both; repair is those "
    "three together. A clean project had no fault, and passes if nothing in it was broken. "
    "A case is one task on one seed."
)


@dataclass(frozen=True)
class Suite:
    """The ranking on those of a suite's tasks that most models have."""

    name: str
    tasks: list[str] = field(default_factory=list)
    rows: list[Standing] = field(default_factory=list)
    levels: list[int] = field(default_factory=list)
    """Those at which some row has all of the tasks, if there are several."""
    is_overall: bool = False

    @property
    def own_table(self) -> list[Standing]:
        """Empty if the overall table is the same."""
        return [] if self.is_overall else self.rows


def suite_tasks(suite: str) -> list[str]:
    return [name for name in builtin_names() if find_task(name).suite == suite]


def by_state(row: Standing) -> dict[str, Standing]:
    """The groups of states in which it has an attempt."""

    def among(attempts: Sequence[AttemptT], states: Sequence[str]) -> list[AttemptT]:
        return [each for each in attempts if _state(each.task, each.seed) in states]

    parts = {
        group: replace(
            row,
            trials=among(row.trials, states),
            errors=among(row.errors, states),
            rank=None,
        )
        for group, states in STATE_GROUPS.items()
    }
    return {group: each for group, each in parts.items() if each.trials or each.errors}


@cache
def _state(task: str, seed: int) -> str | None:
    return find_task(task).instance(seed).state
