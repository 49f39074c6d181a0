"""Which is the cheapest agent that is good enough?

An agent is good enough once it is proven to be above the bar less the margin, and too weak once it
is proven to be below the bar. Only one of the two could be wrong, so the agents share the chance of
error. They are tried from the cheapest up.
"""

from collections.abc import Sequence
from math import log

import numpy as np
import scipy

from pytest_nurb.race.evidence import Bets, Counts, Floats, History, allocate, histogram
from pytest_nurb.race.question import WRONG, Outlook, Played, Question, Status
from pytest_nurb.report.task_level import TaskLevel

CHEAPER = 0.8
"""A price counts as lower if it is under this share of another."""
_WRONG_PRICE = WRONG / 5
_LEAST_LEVEL = 1e-6


def _evidence_needed(agents: int) -> float:
    return log(agents / (WRONG - _WRONG_PRICE))


class _Claims:
    """That each agent's mean of some value from 0 to 1 is above a level."""

    def __init__(self, question: Question, level: float) -> None:
        agents, tasks, self.weights = question.agents, len(question.tasks), question.weights
        self.level = max(level, _LEAST_LEVEL)
        hoped = min(level + question.margin, 1)
        prior = np.array([1 - hoped, hoped]) @ histogram(np.array([0.0, 1]))
        self.history = History.empty((agents,), tasks, prior)
        self.lacking = np.full(agents, _evidence_needed(agents))

    def add(self, values: Floats, played: Played) -> None:
        # A round that was chosen for the other question may leave out some of an agent's levels.
        if (whole := played.runs.all(1)).any():
            bets = Bets.best(
                self.history.forecast()[whole], played.counts, self.weights, self.level
            )
            self.lacking[whole] -= bets.gain(values[whole])
        self.history.add(values, played.counts)

    def sessions_left(self, agent: int) -> float:
        forecast = self.history.forecast()[agent]
        growth = Bets.growth_at_best(forecast, self.weights, self.level)
        return float(self.lacking[agent] / growth) if growth > 0 else np.inf


class Cheapest(Question):
    PROOF = "To be shown good enough, the winner needs"

    def __init__(self, agents: int, tasks: Sequence[TaskLevel], margin: float, bar: float) -> None:
        super().__init__(agents, tasks, margin)
        self.bar = bar
        self._above = _Claims(self, bar - margin)
        self._below = _Claims(self, 1 - bar)
        self._good, self._weak = np.zeros((2, agents), dtype=bool)

    @property
    def settled(self) -> bool:
        return bool(self._weak.all()) or self.pick is not None

    @property
    def pick(self) -> int | None:
        if not self._good.any() or not self._good[favourite := self._favourite]:
            return None
        return None if self._maybe_cheaper(favourite) else favourite

    def status(self, agent: int) -> Status:
        if self._weak[agent]:
            return "too weak"
        if agent == self._favourite:
            return "pick" if self.settled else "favourite"
        return "open" if agent in self._maybe_cheaper(self._favourite) else "no cheaper"

    def sessions_if_perfect(self, margin: float) -> float:
        return _evidence_needed(self.agents) / -log(max(self.bar - margin, _LEAST_LEVEL))

    def _look_ahead(self) -> Outlook:
        favourite, sessions = self._favourite, np.zeros(self.agents)
        if self._good[favourite]:
            # Only the prices are in doubt, and most of all those of agents that ran little.
            rivals = self._maybe_cheaper(favourite)
            sessions[rivals] = self.sessions[rivals]
            sessions[favourite] = sessions.max() * (sessions.max() >= self.sessions[favourite] / 2)
        else:
            sessions[favourite] = self._nearer(favourite).sessions_left(favourite)
        return Outlook(favourite, sessions)

    @property
    def _favourite(self) -> int:
        scores, prices = self.scores, self.prices.round(9)
        return int(min(np.flatnonzero(~self._weak), key=lambda a: (prices[a], -scores[a])))

    def _nearer(self, agent: int) -> _Claims:
        return min(self._above, self._below, key=lambda claims: claims.sessions_left(agent))

    def _maybe_cheaper(self, agent: int) -> list[int]:
        """Prices have no upper limit, so this is a t interval for their ratio, and approximate."""
        prices = self.prices
        if not prices[agent]:
            return []
        costs, tasks = np.hstack([each.costs for each in self.played]), self.task_of_instance
        rivals = [int(each) for each in np.flatnonzero(~self._weak) if each != agent]
        return [
            rival
            for rival in rivals
            if log(prices[rival] / prices[agent]) - self._doubt(costs[[agent, rival]], tasks)
            < log(CHEAPER)
        ]

    def _doubt(self, costs: Floats, tasks: Counts) -> float:
        """How far the logarithm of the ratio of two agents' prices may be out."""
        known = ~np.isnan(costs)
        relative = costs / np.maximum(self._means(costs), 1e-12)[:, None]
        # What a task costs both of them is no noise.
        of_task = tasks[:, None] == np.arange(len(self.tasks))
        each = known.astype(float) @ of_task
        usual = (np.nan_to_num(relative) @ of_task).sum(0) / np.maximum(each.sum(0), 1)
        freedom = max(known.sum() - len(self.tasks) - 1, 1)
        squares = np.nan_to_num(relative - usual[tasks]) ** 2
        # A high level costs more, and so its cost varies more.
        sizes = np.where([part.level for part in self.tasks], np.maximum(usual, 1e-6) ** 2, 1)
        variances = (squares / sizes[tasks]).sum() / freedom * sizes / np.maximum(each, 1)
        reach = scipy.special.stdtrit(freedom, 1 - _WRONG_PRICE)
        return float(reach * np.sqrt((variances * self.weights**2).sum()) / len(self.tasks))

    def _weigh(self, played: Played) -> None:
        self._above.add(played.scores, played)
        self._below.add(1 - played.scores, played)
        self._weak |= self._below.lacking <= 0
        self._good = (self._good | (self._above.lacking <= 0)) & ~self._weak

    def _allocate(self, outlook: Outlook, runs: np.ndarray, instances: int) -> Counts:
        agent = outlook.favourite
        if self._good[agent]:
            return np.full(len(self.tasks), instances // len(self.tasks))
        claims = self._nearer(agent)
        forecast = claims.history.forecast()[[agent]]
        return allocate(forecast, claims.lacking[[agent]], self.weights, claims.level, instances)
