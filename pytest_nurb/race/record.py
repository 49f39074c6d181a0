"""What a race stores: the rounds that it chose. Their scores are in the agents' own runs."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from pydantic import Field, NonNegativeInt, PositiveInt, ValidationError, model_validator

from pytest_nurb.errors import BadInput
from pytest_nurb.grading.grade import Record
from pytest_nurb.inputs import complaints, read_input
from pytest_nurb.report.task_level import TaskLevel
from pytest_nurb.runs.layout import Key

SCHEMA_VERSION = 1


def stored_name(each: TaskLevel) -> str:
    return f"{each.task}-level{each.level}" if each.level else each.task


def _named(name: str) -> TaskLevel:
    found = re.fullmatch(r"(.+)-level([0-9]{1,2})", name)
    return TaskLevel(found[1], int(found[2])) if found else TaskLevel(name)


class StoredRound(Record):
    """It is stored before it runs, so that a resume cannot choose again."""

    agents: list[str] = Field(min_length=1)
    instances: dict[str, PositiveInt] = Field(min_length=1)
    """By task, or by level. One with N instances gets the first N seeds."""
    seeds: list[NonNegativeInt]
    leaves_out: dict[str, list[str]] = Field(default_factory=dict, exclude_if=lambda by: not by)
    """For an agent, the levels that it does not run."""

    @property
    def counts(self) -> dict[TaskLevel, int]:
        return dict(sorted((_named(name), count) for name, count in self.instances.items()))

    def left_out_by(self, agent: str) -> set[TaskLevel]:
        return {*map(_named, self.leaves_out.get(agent, ()))}

    def keys(self, agent: str | None = None) -> list[Key]:
        """Task after task. Those of one agent, or all that any has."""
        left_out = self.left_out_by(agent) if agent else set()
        return [
            Key(each.task, seed, 1, each.level or None)
            for each, count in self.counts.items()
            if each not in left_out
            for seed in self.seeds[:count]
        ]

    def extra_seeds(self, agent: str) -> Sequence[int]:
        """Those on which it does not run everything."""
        return self.seeds[0 if self.left_out_by(agent) else min(self.instances.values()) :]


class RaceRecord(Record):
    schema_version: int = Field(default=SCHEMA_VERSION, le=SCHEMA_VERSION)
    agents: list[str]
    tasks: list[str]
    timeout_s: float
    rounds: list[StoredRound] = Field(default_factory=list)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for number, each in enumerate(self.rounds, 1):
            listed = set(each.agents) <= set(self.agents) and {*each.instances} == {*self.tasks}
            listed &= all({*names} < {*self.tasks} for names in each.leaves_out.values())
            if not listed or len(set(each.seeds)) != max(each.instances.values()):
                raise ValueError(f"round {number} does not fit its agents, tasks or seeds")
        return self

    def resumed_from(self, path: Path) -> "RaceRecord":
        """The stored one, if there is one."""
        if not path.exists():
            return self
        try:
            stored = RaceRecord.model_validate_json(read_input(path, most_mb=64))
        except ValidationError as error:
            raise BadInput(
                f"{path} is damaged, or from a later release ({complaints(error)[0]}). "
                "Restore it, or move it away to start a new race"
            ) from None
        if (stored.agents, stored.tasks) != (self.agents, self.tasks):
            raise BadInput(f"{path} is another race's. Move it away to start this one")
        if stored.rounds and stored.timeout_s != self.timeout_s:
            raise BadInput(
                f"this race began with --timeout {stored.timeout_s:g}. "
                "Give that again, or choose another --out"
            )
        return stored if stored.rounds else self
