"""How often the intervals of `report` and `compare` hold the truth, on simulated agents."""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from tabulate import tabulate

from benchmarks.calibration import cells
from pytest_nurb.report.difference import Difference
from pytest_nurb.report.intervals import Estimate, score_interval

Array = NDArray[np.float64]
Shape = tuple[int, int, int]
"""Tasks, seeds and trials."""
Random = np.random.Generator


def _mostly_perfect(random: Random, chance: Array, shape: Shape) -> Array:
    """A pass is 1. One failure in four is 0, and the others lie between 0.3 and 0.95."""
    partial = random.uniform(0.3, 0.95, shape) * (random.random(shape) > 0.25)
    return np.where(random.random(shape) < chance, 1.0, partial)


def _by_task(shape: Shape, low: float, high: float) -> Array:
    return np.linspace(low, high, shape[0] + 2)[1:-1].reshape(-1, 1, 1)


def _rate(random: Random, mean: Array, shape: tuple[int, int]) -> Array:
    return np.asarray(random.beta(2 * mean, 2 * (1 - mean), (*shape, 1)))


AGENTS: dict[str, Callable[[Random, Shape], Array]] = {
    "70% perfect, seeds alike": lambda r, s: _mostly_perfect(r, np.array(0.7), s),
    "98% perfect": lambda r, s: _mostly_perfect(r, np.array(0.98), s),
    "tasks and instances differ": lambda r, s: _mostly_perfect(
        r, _rate(r, _by_task(s, 0.3, 1), s[:2]), s
    ),
    "a seed is hard for every task": lambda r, s: _mostly_perfect(
        r, r.uniform(0.5, 0.9, (1, s[1], 1)), s
    ),
    "the seed all but fixes the score": lambda r, s: (
        r.uniform(0.3, 0.95, (1, s[1], 1)) + r.uniform(-0.05, 0.05, s)
    ),
    "1 instance in 10 always scores 0": lambda r, s: np.broadcast_to(
        r.random((*s[:2], 1)) > 0.1, s
    ).astype(float),
    "pass or 0, at even odds": lambda r, s: (r.random(s) > 0.5).astype(float),
    "a narrow band": lambda r, s: r.uniform(0.6, 0.8, s),
}
SHAPES: list[Shape] = [
    (tasks, seeds, trials)
    for tasks, (seeds, trials) in product((1, 6), ((1, 1), (1, 3), (3, 3), (10, 1), (30, 3)))
]


@dataclass(frozen=True)
class Coverage:
    share: float
    width: float

    @classmethod
    def of(cls, tries: list[tuple[Estimate, float]]) -> "Coverage":
        held = fmean(each.low - 1e-9 <= truth <= each.high + 1e-9 for each, truth in tries)
        return cls(held, fmean(each.high - each.low for each, _ in tries))


def _truth(agent: str, tasks: int) -> float:
    return float(AGENTS[agent](np.random.default_rng(0), (tasks, 200_000, 1)).mean())


def of_score(agent: str, shape: Shape, repeats: int) -> Coverage:
    random, truth = np.random.default_rng(shape), _truth(agent, shape[0])
    runs = (cells(AGENTS[agent](random, shape)) for _ in range(repeats))
    means = ({cell: fmean(scores) for cell, scores in run.items()} for run in runs)
    return Coverage.of([(score_interval(each), truth) for each in means])


def of_difference(agent: str, shape: Shape, repeats: int) -> Coverage:
    """Against the first agent. With one seed, the truth is the difference on that seed."""
    random, (tasks, seeds, trials) = np.random.default_rng(shape), shape
    baseline = next(iter(AGENTS))
    truth, tries = _truth(agent, tasks) - _truth(baseline, tasks), []
    for _ in range(repeats):
        drawn = (tasks, seeds, trials if seeds > 1 else 1000)
        a, b = AGENTS[baseline](random, drawn), AGENTS[agent](random, drawn)
        estimate = Difference.of(cells(a[..., :trials]), cells(b[..., :trials])).estimate
        tries.append((estimate, truth if seeds > 1 else float(b.mean() - a.mean())))
    return Coverage.of(tries)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=1000)
    repeats = parser.parse_args().repeats
    for title, measure in (("report", of_score), ("compare", of_difference)):
        found = {agent: [measure(agent, shape, repeats) for shape in SHAPES] for agent in AGENTS}
        lines = [[agent, *(f"{c.share:.1%}" for c in row)] for agent, row in found.items()]
        widths = [f"{each.width:.2f}" for each in next(iter(found.values()))]
        headers = [f"{title}: tasks×seeds×trials", *("×".join(map(str, s)) for s in SHAPES)]
        print(tabulate([*lines, ["width, for the first", *widths]], headers), end="\n\n")


if __name__ == "__main__":
    main()
