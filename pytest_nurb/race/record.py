"""What a race stores: the rounds that it chose. Their scores are in the agents' own runs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

from pydantic import Field, NonNegativeInt, PositiveInt, ValidationError, model_validator

from pytest_nurb.errors import BadInput
from pytest_nurb.grading.grade import Record
from pytest_nurb.inputs import complaints, read_input
from pytest_nurb.runs.layout import Key

SCHEMA_VERSION = 1


class StoredRound(Record):
    """It is stored before it runs, so that a resume cannot choose again."""

    agents: list[str] = Field(min_length=1)
    instances: dict[str, PositiveInt] = Field(min_length=1)
    """By task. A task with N instances gets the first N seeds."""
    seeds: list[NonNegativeInt]

    @property
    def keys(self) -> list[Key]:
        """Task after task."""
        tasks = sorted(self.instances.items())
        return [Key(task, seed, 1) for task, count in tasks for seed in self.seeds[:count]]

    @property
    def extra_seeds(self) -> Sequence[int]:
        return self.seeds[min(self.instances.values()) :]


class RaceRecord(Record):
    schema_version: int = Field(default=SCHEMA_VERSION, le=SCHEMA_VERSION)
    agents: list[str]
    tasks: list[str]
    timeout_s: float
    rounds: list[StoredRound] = Field(default_factory=list)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for number, each in enumerate(self.rounds, 1):
            listed = set(each.agents) <= set(self.agents) and sorted(each.instances) == self.tasks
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
