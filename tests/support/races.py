"""Racing simulated agents, with the code that decides a real race."""

from dataclasses import dataclass

import numpy as np

from pytest_nurb.race.question import Played, Question
from pytest_nurb.report.task_level import TaskLevel

PRICE_NOISE = 0.3
SIX_TASKS = [TaskLevel(name) for name in "abcdef"]
FIVE_LEVELS = [TaskLevel("levelled", level) for level in range(1, 6)]


@dataclass(frozen=True)
class Simulated:
    """On each task it scores one of that task's `scores`, at random."""

    scores: list
    prices: list

    @classmethod
    def published(cls, agent) -> "Simulated":
        return cls([task.scores for task in agent.tasks], [task.cost_usd for task in agent.tasks])

    @classmethod
    def alike_on_all_tasks(cls, scores, price=1.0) -> "Simulated":
        return cls([scores] * 6, [price] * 6)

    @classmethod
    def at_levels(cls, rates, failure=0.0, price=1.0) -> "Simulated":
        """From its pass rates, in thousandths. Each level costs half as much again as the last."""
        passes = [round(1000 * rate) for rate in rates]
        scores = [np.array([1.0] * n + [failure] * (1000 - n)) for n in passes]
        return cls(scores, [price * 1.5**level for level in range(len(rates))])

    @property
    def score(self) -> float:
        return float(np.mean([np.mean(each) for each in self.scores]))

    @property
    def price(self) -> float:
        return float(np.mean(self.prices))

    def draw(self, counts, dice) -> np.ndarray:
        """Task after task."""
        picks = zip(map(np.array, self.scores), counts, strict=True)
        return np.concatenate([pool[dice.integers(len(pool), size=n)] for pool, n in picks])

    def charge(self, counts, dice):
        noise = dice.lognormal(-(PRICE_NOISE**2) / 2, PRICE_NOISE, sum(counts))
        return np.repeat(self.prices, counts) * noise


def play(question, field, planned, dice) -> None:
    scores, costs = np.full((2, len(field), planned.counts.sum()), np.nan)
    for runner in planned.runners:
        scores[runner] = field[runner].draw(planned.counts, dice)
        costs[runner] = field[runner].charge(planned.counts, dice)
    left_out = ~np.repeat(planned.runs, planned.counts, axis=1)
    scores[left_out] = costs[left_out] = np.nan
    question.add(Played(planned.counts, scores, costs))


def race(question: Question, field, dice) -> Question:
    while not question.settled:
        play(question, field, question.next_round(), dice)
    return question
