"""What a race can be asked, and the rounds that it is answered from."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import ClassVar, Literal

import numpy as np

from pytest_nurb.race.evidence import Counts, Floats

WRONG = 0.05
"""The most that the chance of a wrong answer may be."""
LEAST_INSTANCES, MOST_INSTANCES = 6, 1200
"""In a round."""

Status = Literal["pick", "behind", "no better", "too weak", "no cheaper", "favourite", "open"]


@dataclass(frozen=True)
class Round:
    """Every agent that runs gets the same instances."""

    runners: tuple[int, ...]
    counts: Counts
    """How many instances of each task."""


@dataclass(frozen=True)
class Played:
    """Agents by instances, task after task, with NaN for an agent that did not run."""

    counts: Counts
    scores: Floats
    costs: Floats

    @property
    def ran(self) -> np.ndarray:
        return np.asarray(~np.isnan(self.scores[:, 0]))


@dataclass(frozen=True)
class Outlook:
    """What is thought to be left."""

    favourite: int
    sessions: Floats
    """Of each agent. Infinite if no end is in sight."""


class Question(ABC):
    PROOF: ClassVar[str]
    """Who needs `sessions_if_perfect`, as the start of a sentence."""

    def __init__(self, agents: int, tasks: int, margin: float) -> None:
        self.agents, self.tasks, self.margin = agents, tasks, margin
        self.played: list[Played] = []
        self.sessions = np.zeros(agents, dtype=np.int64)

    def add(self, played: Played) -> None:
        self._weigh(played)
        self.played.append(played)
        self.sessions += played.ran * played.counts.sum()
        vars(self).pop("outlook", None)

    @cached_property
    def outlook(self) -> Outlook:
        """Only between the first round and the answer."""
        return self._look_ahead()

    def next_round(self, smallest: bool = False) -> Round:
        """All run the first. Later ones grow with what is known, and shrink towards the end."""
        least = ceil(LEAST_INSTANCES / self.tasks)
        if not self.played:
            return Round(tuple(range(self.agents)), np.full(self.tasks, least))
        outlook = self.outlook
        runners = tuple(map(int, np.flatnonzero(outlook.sessions)))
        if smallest:
            return Round(runners, np.full(self.tasks, least))
        left, done = outlook.sessions[list(runners)], self.sessions[list(runners)]
        wanted = min(left.mean() / 2, done.min() / 2, MOST_INSTANCES)
        return Round(runners, self._allocate(outlook, max(least * self.tasks, int(wanted))))

    @property
    def scores(self) -> Floats:
        return self._means(np.hstack([each.scores for each in self.played]))

    @property
    def prices(self) -> Floats:
        """Of a session."""
        return self._means(np.hstack([each.costs for each in self.played]))

    @property
    def task_of_instance(self) -> Counts:
        return np.hstack([np.repeat(np.arange(self.tasks), each.counts) for each in self.played])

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
    def _allocate(self, outlook: Outlook, instances: int) -> Counts: ...

    def _means(self, values: Floats) -> Floats:
        """Each task weighs the same."""
        of_task = self.task_of_instance[:, None] == np.arange(self.tasks)
        known = np.maximum((~np.isnan(values)).astype(float) @ of_task, 1)
        means: Floats = (np.nan_to_num(values) @ of_task / known).mean(-1)
        return means
