"""What a race is measured against. Each gives every agent the same sessions of every task."""

import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from itertools import tee
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
from scipy.special import betainc

from pytest_nurb.race.best import Best
from pytest_nurb.race.evidence import Floats
from pytest_nurb.race.question import WRONG, Round
from pytest_nurb.report.task_level import TaskLevel
from tests.support.races import Simulated, play

TASKS, MARGIN = 6, 0.05
OLD_COMPARE = "2a3e531"
_MOST_ROUNDS, _REPEATS = 150, 200
Field = Sequence[Simulated]
Dice = np.random.Generator


def is_wrong(field: Field) -> np.ndarray:
    """For each agent, whether it would be a wrong pick."""
    means = np.array([agent.score for agent in field])
    return np.asarray(means < means.max() - MARGIN)


def stopping_when_proven(
    field: Field, tasks: Sequence[TaskLevel], dice: Dice, growth: float = 0
) -> Best:
    """With the race's own test after each round: of one seed, and that share of those so far."""
    question = Best(len(field), tasks, MARGIN)
    everyone = np.ones(question.seen.shape, dtype=bool)
    while not question.settled:
        seeds = 1 + (growth * question.seen[0]).astype(np.int64)
        play(question, field, Round(everyone, seeds), dice)
    return question


class FixedSizes:
    """Designs whose size is set beforehand, tried on one field at every size."""

    def __init__(self, field: Field, dice: Dice) -> None:
        self.round = len(field) * TASKS
        scores = np.stack([_draw(field, dice) for _ in range(_REPEATS)])
        self._rounds = np.arange(1, _MOST_ROUNDS + 1)
        leaders = scores.sum(2).cumsum(-1).argmax(1)
        self.wrong = is_wrong(field)[leaders]
        """Repeats by sizes: whether the highest mean is a wrong pick."""
        self.proven = np.zeros_like(self.wrong)
        for leader in np.unique(leaders):
            self.proven |= (leaders == leader) & self._proves(scores, leader)

    def smallest(self, fails: np.ndarray) -> int:
        """Sessions, at the first size that fails no more often than a race may."""
        enough = fails.mean(0) <= WRONG
        return self.round * int(self._rounds[enough.argmax() if enough.any() else -1])

    def _proves(self, scores: Floats, leader: int) -> np.ndarray:
        """Gaffke's bound on each paired difference, with the race's share of the error."""
        halved = (1 + scores[:, [leader]] - np.delete(scores, leader, 1)) / 2
        by_task = halved.cumsum(-1) / self._rounds
        spread = ((halved**2).cumsum(-1) / self._rounds - by_task**2).mean(2)
        mean, size = by_task.mean(2), TASKS * self._rounds
        centre = mean * size / (size + 1)
        variance = ((spread + mean**2) * size / (size + 1) - centre**2) / (size + 2)
        count = centre * (1 - centre) / variance - 1
        doubt = betainc(centre * count, (1 - centre) * count, (1 - MARGIN) / 2)
        return np.asarray((doubt <= WRONG / halved.shape[1]).all(1))


class OldCompare(NamedTuple):
    """Sessions. It looks after every seed, and pays nothing for its many looks or pairs."""

    verdicts: int
    """Until it calls the leader better than each rival, or the same."""
    intervals: int
    """Until its intervals put the leader no more than the margin behind any."""

    @classmethod
    def of(cls, field: Field, dice: Dice) -> "OldCompare":
        scores, near = _draw(field, dice), _MOST_ROUNDS
        for rounds in range(1, _MOST_ROUNDS + 1):
            cells = [(task, seed) for task in range(TASKS) for seed in range(rounds)]
            order = np.argsort(-scores[..., :rounds].sum((1, 2)))
            sides = ({(str(t), s): [float(scores[a, t, s])] for t, s in cells} for a in order)
            leader = next(sides)
            gaps, again = tee(_old_difference().of(rival, leader) for rival in sides)
            if rounds < near and all(gap.estimate.low >= -MARGIN for gap in gaps):
                near = rounds
            if all(gap.verdict(MARGIN) != "unsettled" for gap in again):
                break
        return cls(rounds * TASKS * len(field), near * TASKS * len(field))


def _draw(field: Field, dice: Dice) -> Floats:
    """Agents by tasks by rounds."""
    counts = [_MOST_ROUNDS] * TASKS
    return np.stack([agent.draw(counts, dice).reshape(TASKS, -1) for agent in field])


@cache
def _old_difference() -> Any:
    for name in ("intervals", "difference"):
        show = ["git", "show", f"{OLD_COMPARE}:pytest_nurb/report/{name}.py"]
        source = subprocess.check_output(show, cwd=Path(__file__).parent, text=True)
        module = sys.modules[f"old_{name}"] = ModuleType(f"old_{name}")
        exec(source.replace("pytest_nurb.report.", "old_"), vars(module))
    return vars(module)["Difference"]
