"""What a race can be asked, and the rounds that it is answered from."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import ClassVar, Literal

import numpy as np

from pytest_nurb.race.evidence import Counts, Floats
from pytest_nurb.report.task_level import TaskLevel, shares

WRONG = 0.05
"""The most that the chance of a wrong answer may be."""
LEAST_INSTANCES, LEAST_WITH_LEVELS, MOST_INSTANCES = 6, 5, 1200
"""In a round."""

Status = Literal["pick", "behind", "no better", "too weak", "no cheaper", "favourite", "open"]


@dataclass(frozen=True)
class Round:
    """Every agent that runs a task gets the same instances of it."""

    runs: np.ndarray
    """Agents by tasks: whether it does. Only a level is ever left out by one that runs others."""
    counts: Counts
    """How many instances of each task."""

    @property
    def runners(self) -> tuple[int, ...]:
        return tuple(map(int, np.flatnonzero(self.runs.any(1))))


@dataclass(frozen=True)
class Played:
    """Agents by instances, task after task, with NaN for what was not run."""

    counts: Counts
    scores: Floats
    costs: Floats

    @property
    def runs(self) -> np.ndarray:
        """As for a `Round`."""
        return np.asarray(~np.isnan(self.scores[:, np.cumsum(self.counts) - 1]))

    @property
    def ran(self) -> np.ndarray:
        return np.asarray(self.runs.any(1))


@dataclass(frozen=True)
class Outlook:
    """What is thought to be left."""

    favourite: int
    sessions: Floats
    """Of each agent. Infinite if no end is in sight."""


class Question(ABC):
    PROOF: ClassVar[str]
    """Who needs `sessions_if_perfect`, as the start of a sentence."""

    def __init__(self, agents: int, tasks: Sequence[TaskLevel], margin: float) -> None:
        """The `tasks` are in order. In all that follows, each level is a task of its own."""
        self.agents, self.tasks, self.margin = agents, tasks, margin
        self.weights = (len(tasks) * np.array([*shares(tasks).values()])).round(14)
        self.played: list[Played] = []
        self.seen = np.zeros((agents, len(tasks)), dtype=np.int64)
        """Each agent's sessions of each task."""

    def add(self, played: Played) -> None:
        self._weigh(played)
        self.played.append(played)
        self.seen += played.runs * played.counts
        vars(self).pop("outlook", None)

    @cached_property
    def outlook(self) -> Outlook:
        """Only between the first round and the answer."""
        return self._look_ahead()

    def next_round(self, smallest: bool = False) -> Round:
        """All run the first. Later ones grow with what is known, and shrink towards the end."""
        fewest = LEAST_WITH_LEVELS if any(each.level for each in self.tasks) else LEAST_INSTANCES
        least = np.full(len(self.tasks), ceil(fewest / len(self.tasks)))
        if not self.played:
            return Round(np.ones(self.seen.shape, dtype=bool), least)
        outlook = self.outlook
        runners = outlook.sessions > 0
        runs = runners[:, None] & ~self._left_out(outlook)
        if smallest:
            return Round(runs, least)
        left, done = outlook.sessions[runners], self.sessions[runners]
        wanted = min(left.mean() / 2, done.min() / 2, MOST_INSTANCES)
        return Round(runs, self._allocate(outlook, runs, max(least.sum(), int(wanted))))

    def cost_of(self, chosen: Round) -> float:
        """As far as is known."""
        prices = (
            self._by_task(np.hstack([each.costs for each in self.played])) if self.played else 0
        )
        return float((chosen.runs * prices * chosen.counts).sum())

    @property
    def sessions(self) -> Counts:
        """Of each agent."""
        return np.asarray(self.seen.sum(1))

    @property
    def task_scores(self) -> Floats:
        return self._by_task(np.hstack([each.scores for each in self.played]))

    @property
    def scores(self) -> Floats:
        return self._means(np.hstack([each.scores for each in self.played]))

    @property
    def prices(self) -> Floats:
        """Of a session."""
        return self._means(np.hstack([each.costs for each in self.played]))

    @property
    def task_of_instance(self) -> Counts:
        return np.hstack([np.repeat(np.arange(len(self.tasks)), p.counts) for p in self.played])

    @property
    @abstractmethod
    def settled(self) -> bool: ...

    @property
    @abstractmethod
    def pick(self) -> int | None: ...

    @abstractmethod
    def status(self, agent: int) -> Status: ...

    @abstractmethod
    def sessions_if_perfect(self, margin: float) -> float:
        """The fewest in which an agent that runs alone could be picked, at that margin."""

    @abstractmethod
    def _look_ahead(self) -> Outlook: ...

    @abstractmethod
    def _weigh(self, played: Played) -> None: ...

    @abstractmethod
    def _allocate(self, outlook: Outlook, runs: np.ndarray, instances: int) -> Counts: ...

    def _left_out(self, outlook: Outlook) -> np.ndarray:
        return np.zeros(self.seen.shape, dtype=bool)

    def _means(self, values: Floats) -> Floats:
        return np.asarray((self._by_task(values) * self.weights).mean(-1))

    def _by_task(self, values: Floats) -> Floats:
        of_task = self.task_of_instance[:, None] == np.arange(len(self.tasks))
        known = np.maximum((~np.isnan(values)).astype(float) @ of_task, 1)
        means: Floats = np.nan_to_num(values) @ of_task / known
        return means
