"""How often `compare` finds a gap that is there, and one that is not."""

import argparse
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from tabulate import tabulate

from pytest_nurb.report.difference import MARGIN, Difference, Scores, Verdict
from pytest_nurb.report.power import STRONG_PASSES, detectable_gap
from pytest_nurb.report.published import PublishedAgent, published_agents
from pytest_nurb.report.task_level import TaskLevel

Array = NDArray[np.float64]
Random = np.random.Generator
Shape = tuple[int, int]
"""Seeds, and trials of each."""
Agent = Callable[[Random, tuple[int, ...]], Array]
"""Gives scores of that size for each task."""
Pair = tuple[Agent, Agent]

TASKS = 6
SHAPES: list[Shape] = [(1, 3), (3, 1), (5, 1), (10, 1)]


def made_up(passes: float, failure: tuple[float, float] = (0.4, 0.9)) -> Agent:
    def scores(random: Random, size: tuple[int, ...]) -> Array:
        failed = random.uniform(*failure, (TASKS, *size)).round(4)
        return np.where(random.random(failed.shape) < passes, 1.0, failed)

    return scores


def like(agent: PublishedAgent) -> Agent:
    """It draws from that agent's trials of each task."""
    return lambda random, size: np.array([random.choice(t.scores, size) for t in agent.tasks])


def _mixed(agent: Agent, other: Agent, share: float) -> Agent:
    return lambda random, size: np.where(
        random.random((TASKS, *size)) < share, other(random, size), agent(random, size)
    )


def unlike_with_equal_means() -> Iterator[Pair]:
    """Every two published agents, twice: with some of the weaker one's trials made passes, and with
    some of the stronger one's drawn from the weakest agent's."""
    weakest, *_ = agents = sorted(published_agents(), key=lambda agent: agent.score)
    for weak, strong in combinations(agents, 2):
        gap = strong.score - weak.score
        if strong.score < 1:
            yield _mixed(like(weak), made_up(1), gap / (1 - weak.score)), like(strong)
        if weak is not weakest and weak.score < 1:
            share = gap / (strong.score - weakest.score)
            yield like(weak), _mixed(like(strong), like(weakest), share)


def verdicts(pair: Pair, shape: Shape, repeats: int, random: Random) -> list[Verdict]:
    a, b = (np.moveaxis(agent(random, (repeats, *shape)), 1, 0) for agent in pair)
    return [Difference.of(cells(x), cells(y)).verdict(MARGIN) for x, y in zip(a, b, strict=True)]


def cells(scores: Array) -> Scores:
    """From an array by task, seed and trial."""
    return {
        (TaskLevel(f"task{task}"), seed): trials
        for task, seeds in enumerate(scores.tolist())
        for seed, trials in enumerate(seeds)
    }


def rate(
    pairs: Sequence[Pair],
    shape: Shape,
    repeats: int,
    counted: Sequence[Verdict] = ("better", "worse"),
    seed: int = 0,
) -> float:
    """`repeats` is shared among the pairs."""
    random, each = np.random.default_rng([seed, *shape]), -(-repeats // len(pairs))
    return fmean(v in counted for pair in pairs for v in verdicts(pair, shape, each, random))


def _worst(pairs: Sequence[Pair], shape: Shape, repeats: int) -> float:
    """Narrowed down in rounds, and then measured afresh, so that luck does not pick the figure."""
    for seed, kept in enumerate((100, 10, 1), 1):
        each = max(30, repeats // len(pairs))
        rates = [rate([pair], shape, each, seed=1000 * n + seed) for n, pair in enumerate(pairs)]
        pairs = [pairs[index] for index in np.argsort(rates)[-kept:]]
    return rate(pairs, shape, repeats)


def _lines(repeats: int) -> Iterator[tuple[str, list[float]]]:
    def rates(pairs: Sequence[Pair], *counted: Verdict) -> list[float]:
        return [rate(pairs, shape, repeats, counted or ("better", "worse")) for shape in SHAPES]

    for weak in (0.5, 0.7):
        yield f"found: {weak:.0%} against 90%", rates([(made_up(weak), made_up(0.9))], "better")
    agents = sorted(published_agents(), key=lambda agent: agent.score)
    for least, most in ((0.05, 0.1), (0.1, 0.2)):
        apart = [(a, b) for a, b in combinations(agents, 2) if least <= b.score - a.score < most]
        pairs = [(like(a), like(b)) for a, b in apart]
        yield (
            f"found: {len(pairs)} published pairs, {least} to {most} apart",
            rates(pairs, "better"),
        )
    yield "false alarm: 70% against 70%", rates([(made_up(0.7), made_up(0.7))])
    yield (
        "false alarm: a published agent against itself",
        rates([(like(a), like(a)) for a in agents]),
    )
    unlike = list(unlike_with_equal_means())
    yield f"false alarm: {len(unlike)} unlike pairs with equal means", rates(unlike)
    yield "false alarm: the worst of those", [_worst(unlike, shape, repeats) for shape in SHAPES]
    rare_zeros = made_up(0.95, (0, 0))
    yield "false alarm: always 0.95 against 1 or 0", rates([(made_up(0, (0.95, 0.95)), rare_zeros)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=10_000)
    repeats = parser.parse_args().repeats
    lines = [[name, *(f"{each:.1%}" for each in rates)] for name, rates in _lines(repeats)]
    print(tabulate(lines, ["seeds×trials of 6 tasks", *(f"{s}×{t}" for s, t in SHAPES)]))
    just_outside = [(made_up(1), made_up(1 - MARGIN - 0.001, (0, 0)))]
    for seeds in (3, 12, 30):
        wrong = rate(just_outside, (seeds, 1), repeats // 10, ["same"])
        print(f"`same` on {seeds} seeds, for rare zeros just outside the margin: {wrong:.1%}")
    for seeds in (2, 3, 10, 30):
        if gap := detectable_gap(TASKS * seeds):
            found = rate([(made_up(gap.passes), made_up(STRONG_PASSES))], (seeds, 1), repeats // 10)
            print(
                f"The gap of {gap.gap:.3f} that --plan names for {seeds} seeds: found {found:.1%}"
            )


if __name__ == "__main__":
    main()
