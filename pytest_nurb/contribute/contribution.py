"""One run of the wizard: its folder, and the record from which it resumes."""

import contextlib
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import Field

from pytest_nurb.errors import BadInput
from pytest_nurb.grading.grade import Record
from pytest_nurb.harness.core.base import Harness
from pytest_nurb.report.task_level import TaskLevel
from pytest_nurb.runs.exclusive import exclusive
from pytest_nurb.runs.layout import run_label
from pytest_nurb.runs.store import load, save
from pytest_nurb.submissions.duplicates import submissions_in
from pytest_nurb.submissions.paid_runs.rounds import (
    Access,
    Rounds,
    fresh_seeds,
    harness_for,
    work_folder,
)
from pytest_nurb.task.dice import PUBLIC_SEED

RECORD = "contribution.json"
SCHEMA_VERSION = 1
MOST_ROUNDS = 100


class Choices(Record):
    schema_version: int = Field(default=SCHEMA_VERSION, le=SCHEMA_VERSION)
    harness: str
    model: str
    effort: str
    agent_command: str | None = None
    access: Access = Field(default_factory=Access)
    allowed_hosts: list[str] = Field(default_factory=list)
    tasks: list[str]
    levels: dict[str, list[int]] = Field(default_factory=dict, exclude_if=lambda of: not of)
    """Of each task that has any."""
    seeds: list[int]
    repo: str | None = None
    pr: bool | None = None
    """None until it is asked."""
    any_harness: bool = False
    url: str | None = None

    @property
    def task_levels(self) -> list[TaskLevel]:
        return [TaskLevel(task, n) for task in self.tasks for n in self.levels.get(task, [0])]


@dataclass(frozen=True)
class Contribution:
    folder: Path
    choices: Choices

    @classmethod
    def begin(
        cls,
        out: Path,
        harness: Harness,
        tasks: Sequence[TaskLevel],
        rounds: int,
        hosts: Sequence[str] = (),
    ) -> "Contribution":
        """Nothing is written until it is saved."""
        choices = Choices(
            harness=harness.name,
            model=harness.model or harness.model_label,
            effort=harness.effort_label,
            agent_command=harness.command,
            access=Access.of(harness),
            allowed_hosts=list(hosts),
            tasks=list(dict.fromkeys(each.task for each in tasks)),
            levels=levels_by_task(tasks),
            seeds=[PUBLIC_SEED, *fresh_seeds(rounds - 1)],
        )
        label = run_label(choices.harness, choices.model, choices.effort)
        return cls(out / f"{label}-{secrets.token_hex(4)}", choices)

    @classmethod
    def open(cls, folder: Path) -> "Contribution":
        try:
            found = cls(folder, load(Choices, folder / RECORD))
        except FileNotFoundError:
            raise BadInput(f"{folder} is no run of the wizard: it has no {RECORD}") from None
        except ValueError as error:
            raise BadInput(f"{folder / RECORD} is damaged, or from a later release") from error
        _ = found.rounds  # refuses an agent that this release does not know
        return found

    @property
    def rounds(self) -> Rounds:
        chosen = self.choices
        agent = chosen.harness, chosen.model, chosen.effort, chosen.agent_command
        harness, hosts = harness_for(*agent, chosen.access), chosen.allowed_hosts
        return Rounds(self.folder, harness, chosen.task_levels, chosen.seeds, allowed_hosts=hosts)

    def go_on_with(self, access: Access) -> None:
        """A server may have a new port, or another key may pay. The agent must stay the same."""
        before = self.rounds.harness.model_label
        self.choices.access = access.over(self.choices.access)
        if (now := self.rounds.harness.model_label) != before:
            raise BadInput(f"that run is of {before}, and with this --base-url it would be {now}")

    @property
    def submission(self) -> Path | None:
        return next(iter(submissions_in(self.folder / "submissions")), None)

    @property
    def is_held_back(self) -> bool:
        """Finished, by someone who chose not to publish it."""
        return bool(self.submission) and self.choices.pr is False

    @property
    def agent(self) -> str:
        return f"{self.choices.harness} {self.choices.model}, {self.choices.effort} effort"

    def save(self) -> None:
        save(self.choices, self.folder / RECORD)


def levels_by_task(tasks: Sequence[TaskLevel]) -> dict[str, list[int]]:
    levelled = dict.fromkeys(each.task for each in tasks if each.level)
    return {name: [each.level for each in tasks if each.task == name] for name in levelled}


def usual_out() -> Path:
    return work_folder("contributions")


def unpublished(out: Path) -> Iterator[Contribution]:
    """Those that nobody is at work on, the latest first."""
    for record in sorted(out.glob(f"*/{RECORD}"), key=lambda path: -path.stat().st_mtime):
        with contextlib.suppress(BadInput):
            with exclusive(record.parent, "contribute"):
                found = Contribution.open(record.parent)
            if not found.choices.url:
                yield found
