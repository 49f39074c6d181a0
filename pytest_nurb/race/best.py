"""Which agent is best, within a margin?

For each agent and rival there is a claim about `1 + its score - the rival's`. A rival that sits a
round out is counted as having scored 1, which can only weaken the claim. So where the favourite is
nearly perfect, it alone need run. climb.py does the same for single levels.
"""

from collections.abc import Sequence
from math import log

import numpy as np

from pytest_nurb.race.climb import left_out
from pytest_nurb.race.evidence import VALUES, Bets, Counts, Floats, History, allocate, histogram
from pytest_nurb.race.question import WRONG, Outlook, Played, Question, Status
from pytest_nurb.race.wealth import Wealth
from pytest_nurb.report.task_level import TaskLevel

_MOSTLY_TIES = np.array([0.05, 0.9, 0.05]) @ histogram(np.array([0.0, 1, 2]))
_MOSTLY_PASSES = np.array([0.02, 0.98]) @ histogram(np.array([0.0, 1]))
_NOTHING, _SHORT_OF_1 = histogram(np.array(0.0)), histogram(1 - VALUES)
_HORIZONS = np.geomspace(1, 1e6, 300)


class Best(Question):
    PROOF = "Unless the others are far behind, the winner needs"

    def __init__(self, agents: int, tasks: Sequence[TaskLevel], margin: float) -> None:
        super().__init__(agents, tasks, margin)
        self._level, self._wealth = 1 - margin, Wealth(agents)
        self._paired = History.empty((agents, agents), len(tasks), _MOSTLY_TIES)
        self._alone = History.empty((agents,), len(tasks), _MOSTLY_PASSES)
        self._near = np.eye(agents, dtype=bool)
        """Whether an agent is proven to be no more than the margin behind a rival."""
        self._dropped, self._behind = np.zeros((2, agents), dtype=bool)

    @property
    def settled(self) -> bool:
        return self.pick is not None

    @property
    def pick(self) -> int | None:
        if not len(proven := np.flatnonzero(~self._open.any(1) & ~self._dropped)):
            return None
        scores, prices = self.scores.round(9), self.prices
        return int(min(proven, key=lambda agent: (-scores[agent], prices[agent])))

    def status(self, agent: int) -> Status:
        leader = self.outlook.favourite if self.pick is None else self.pick
        if agent == leader:
            return "pick" if self.settled else "favourite"
        if self._behind[agent]:
            return "behind"
        return "no better" if self._near[leader, agent] else "open"

    def sessions_if_perfect(self, margin: float) -> float:
        return log(WRONG) / log(1 - margin)

    def _look_ahead(self) -> Outlook:
        """The agent that looks quickest to prove, and the rivals that are worth running with it."""
        paired = Bets.growth_at_best(self._paired.forecast(), self.weights, self._level)
        alone = Bets.growth_at_best(self._alone.forecast(), self.weights, self._level)
        plans = {
            agent: self._sessions_to_prove(agent, paired[agent], alone[agent])
            for agent in map(int, np.flatnonzero(~self._dropped))
        }
        scores, prices = self.scores, self.prices
        favourite = min(plans, key=lambda a: (plans[a].sum().round(6), -scores[a], prices[a]))
        return Outlook(favourite, plans[favourite])

    @property
    def _open(self) -> np.ndarray:
        return np.asarray(~self._near & ~self._dropped)

    def _sessions_to_prove(self, agent: int, paired: Floats, alone: float) -> Floats:
        rivals = self._open[agent]
        lacking = self._wealth.lacking[agent, rivals]
        # For each number of its own sessions, how many of them each rival must share.
        left = np.maximum(lacking - _HORIZONS[:, None] * alone, 0)
        shared = left / np.maximum(paired[rivals] - alone, 1e-12)
        totals = np.where(shared.max(1) <= _HORIZONS, _HORIZONS + shared.sum(1), np.inf)
        sessions, least = np.zeros(self.agents), totals.argmin()
        in_sight = np.isfinite(totals[least])
        sessions[rivals] = shared[least] if in_sight else np.inf
        sessions[agent] = _HORIZONS[least] if in_sight else np.inf
        return sessions

    def _forecast(self, agents: np.ndarray, runs: np.ndarray) -> Floats:
        """For these agents against every rival."""
        alone, own, rivals = self._alone.forecast(), runs[agents, None, :, None], runs[..., None]
        if_it_runs = np.where(rivals, self._paired.forecast()[agents], alone[agents, None])
        return np.where(own, if_it_runs, np.where(rivals, alone @ _SHORT_OF_1, _NOTHING))

    def _left_out(self, outlook: Outlook) -> np.ndarray:
        return left_out(self, outlook)

    def _weigh(self, played: Played) -> None:
        ran, scores = played.ran, played.scores
        if self.played and not self.settled:
            self._wealth.back(self.outlook.favourite)
        bets = Bets.best(self._forecast(ran, played.runs), played.counts, self.weights, self._level)
        values = 1 + np.nan_to_num(scores[ran, None]) - np.nan_to_num(scores, nan=1)
        self._wealth.settle(ran, bets.gain(values), bets.gain(values, raised=1 / self._level))
        self._near |= self._wealth.lacking <= 0
        self._behind |= self._wealth.clearly_ahead.any(0)
        dropped = self._dropped | self._wealth.ahead.any(0)
        if not dropped.all():  # only an error could put every agent behind another
            self._dropped = dropped
        self._paired.add(1 + scores[:, None] - scores, played.counts)
        self._alone.add(scores, played.counts)

    def _allocate(self, outlook: Outlook, runs: np.ndarray, instances: int) -> Counts:
        agent = outlook.favourite
        rivals = self._open[agent]
        forecast = self._forecast(np.array([agent]), runs)[0, rivals]
        lacking = self._wealth.lacking[agent, rivals]
        return allocate(forecast, lacking, self.weights, self._level, instances)
