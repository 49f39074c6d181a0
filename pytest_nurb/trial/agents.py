"""The agents that one command runs, each into a folder of its own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel

from pytest_nurb.errors import BadInput
from pytest_nurb.harness import find_harness
from pytest_nurb.harness.core.base import Harness
from pytest_nurb.runs.layout import Key, run_label
from pytest_nurb.runs.variant import Variant
from pytest_nurb.trial.agent_options import AgentOptions
from pytest_nurb.trial.run_setup import RunSetup, Trial
from pytest_nurb.trial.variants import read_variant

MODULE_ID = "nurb"


class Agent(BaseModel):
    """With its files read, so that a worker needs none and an edit mid-run mixes nothing."""

    options: AgentOptions
    variant: Variant

    @classmethod
    def read(cls, options: AgentOptions, here: Path) -> Self:
        return cls(options=options, variant=read_variant(options, _harness(options), here))

    @cached_property
    def harness(self) -> Harness:
        return _harness(self.options)

    @property
    def label(self) -> str:
        """The name of its run's folder."""
        harness, variant = self.harness, self.variant
        named = harness.name, harness.model_label, harness.effort_label
        return run_label(*named, variant.skill, variant.nurb_requirement, variant.allowed_hosts)


def read_agents(listed: Sequence[AgentOptions], here: Path) -> list[Agent]:
    """One that is listed twice runs once."""
    agents: dict[str, Agent] = {}
    for options in listed:
        try:
            agent = Agent.read(options, here)
        except BadInput as error:
            which = " ".join(filter(None, (options.harness, options.model, options.effort)))
            raise BadInput(f"{which}: {error}" if len(listed) > 1 else str(error)) from None
        # Some disks do not tell letter case apart.
        first = agents.setdefault(agent.label.lower(), agent)
        if (first.harness, first.variant) != (agent.harness, agent.variant):
            raise BadInput(
                f"two agents that differ would share the folder {agent.label}. "
                "Give each a model or an effort of its own, or run them into separate folders"
            )
    return list(agents.values())


@dataclass(frozen=True, eq=False)
class AgentRun:
    """One agent's part of a pytest run."""

    setup: RunSetup
    label: str
    alone: bool


@dataclass(frozen=True)
class Job:
    """One agent's trial: the parameter of one of pytest's items."""

    run: AgentRun
    trial: Trial

    @staticmethod
    def of(item: Any) -> "Job":
        job: Job = item.callspec.params["job"]
        return job

    def __str__(self) -> str:
        return trial_name(self.trial.key, None if self.run.alone else self.run.label)


def trials_of(run: AgentRun, jobs: Iterable[Job]) -> list[Trial]:
    return [job.trial for job in jobs if job.run is run]


def trial_name(key: Key, label: str | None) -> str:
    return f"{key}-{label}" if label else str(key)


def node_id(name: str) -> str:
    return f"{MODULE_ID}::test_trial[{name}]"


def _harness(options: AgentOptions) -> Harness:
    return find_harness(options.harness)(
        options.model,
        options.effort,
        options.agent_command,
        base_url=options.base_url,
        price=options.price,
        pay_with=options.pay_with,
    )
