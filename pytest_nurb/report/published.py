"""Figures that others published for six of our tasks. They are no rows of ours: the agents were
told other words and graded by another grader, all on seed 13.

`published.csv` has a line for each line of the source's tables.
"""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import groupby
from statistics import fmean

from pytest_nurb.grading.grade import PASS_MARK


@dataclass(frozen=True)
class Source:
    repository: str
    file: str
    commit: str
    date: str

    @property
    def url(self) -> str:
        return f"https://github.com/{self.repository}/blob/{self.commit}/{self.file}"

    @property
    def credit(self) -> str:
        return f"{self.repository} ({self.file} at {self.commit[:7]}, {self.date})"


SOURCE = Source(
    "Shpigford/nurb-benchmarks",
    "REPORT.md",
    "8b29ece25517ae64fc8c29da2322c1b21dbe9e18",
    "August 2026",
)
CAVEAT = (
    "Those agents were told other words and graded by another grader, on one seed, so the scores "
    "do not compare with ours. Costs are at API list prices, and read high for codex and grok, "
    "whose cached tokens were priced in full."
)

# What Claude Code's short names stood for when the runs were made.
_ALIASES = {
    "fable": "claude-fable-5",
    "opus": "claude-opus-5",
    "sonnet": "claude-sonnet-5",
    "haiku": "claude-haiku-4-5",
}


@dataclass(frozen=True)
class PublishedTask:
    """One agent's trials of one task. Time and cost are the means of a trial."""

    task: str
    scores: tuple[float, ...]
    seconds: float
    cost_usd: float

    @property
    def score(self) -> float:
        return fmean(self.scores)

    @property
    def pass_rate(self) -> float:
        return fmean(score >= PASS_MARK for score in self.scores)


@dataclass(frozen=True)
class PublishedAgent:
    """In each of its means, every task weighs the same."""

    harness: str
    model: str
    effort: str
    tasks: tuple[PublishedTask, ...]

    @property
    def label(self) -> str:
        return f"{self.harness} {self.model} {self.effort}"

    @property
    def trials(self) -> int:
        return sum(len(each.scores) for each in self.tasks)

    @property
    def score(self) -> float:
        return fmean(each.score for each in self.tasks)

    @property
    def pass_rate(self) -> float:
        return fmean(each.pass_rate for each in self.tasks)

    @property
    def seconds(self) -> float:
        return fmean(each.seconds for each in self.tasks)

    @property
    def cost_usd(self) -> float:
        return fmean(each.cost_usd for each in self.tasks)

    def on(self, task: str) -> PublishedTask | None:
        return next((each for each in self.tasks if each.task == task), None)


@cache
def published_agents() -> tuple[PublishedAgent, ...]:
    """By harness, model and rising effort, each with its tasks by name. Lines that differ only in
    the version of nurb or of the CLI are pooled."""
    lines = csv.DictReader(files(__package__).joinpath("published.csv").read_text().splitlines())
    agents = groupby(lines, lambda line: (line["harness"], line["model"], line["effort"]))
    return tuple(PublishedAgent(*agent, _tasks(own)) for agent, own in agents)


def published_efforts(model: str) -> list[PublishedAgent]:
    """The agents of a model, named by its id or its alias, with or without a provider before it."""
    name = model.casefold().rpartition("/")[2]
    return [agent for agent in published_agents() if agent.model == _ALIASES.get(name, name)]


def _tasks(lines: Iterable[dict[str, str]]) -> tuple[PublishedTask, ...]:
    return tuple(_pooled(task, [*own]) for task, own in groupby(lines, lambda line: line["task"]))


def _pooled(task: str, lines: Sequence[dict[str, str]]) -> PublishedTask:
    trials = [int(line["trials"]) for line in lines]
    return PublishedTask(
        task,
        tuple(float(score) for line in lines for score in line["scores"].split()),
        fmean([float(line["seconds"]) for line in lines], trials),
        fmean([float(line["cost_usd"]) for line in lines], trials),
    )
