"""How often the interval of the half-pass level holds the truth, on simulated agents."""

from collections.abc import Sequence
from itertools import product
from statistics import fmean, median
from typing import NamedTuple

import numpy as np
import typer
from tabulate import tabulate

from pytest_nurb.report.half_pass import HalfPass

CURVES: dict[str, Sequence[float]] = {
    "A steady fall": (0.9, 0.75, 0.55, 0.3, 0.1),
    "A cliff": (1, 0.98, 0.9, 0.05, 0),
    "A plateau, and then a fall": (0.7, 0.7, 0.7, 0.65, 0.1),
    "Nearly flat": (0.56, 0.53, 0.51, 0.48, 0.45),
    "Just under a half throughout": (0.49,) * 5,
    "Just over a half at the last": (1, 0.95, 0.85, 0.7, 0.51),
    "Always weak": (0.3, 0.15, 0.05, 0, 0),
    "Level 2 is harder than 3": (0.95, 0.6, 0.85, 0.35, 0.1),
    "Ten levels, nearly flat": tuple(np.linspace(0.6, 0.41, 10)),
}
"""The pass rate at each level."""
SIZES = ((1, 1), (3, 1), (3, 3), (10, 1), (50, 1))
"""Seeds at each level, and trials of each."""


class Coverage(NamedTuple):
    share: float
    width: float
    """The median, in levels. It is infinite where an end has no bound."""


def coverage(rates: Sequence[float], seeds: int, trials: int, repeats: int) -> Coverage:
    random, truth = np.random.default_rng([seeds, trials, len(rates)]), _crossing(rates)
    found = [HalfPass.of(_passes(rates, seeds, trials, random)) for _ in range(repeats)]
    ends = [(each.low or -np.inf, each.high or np.inf) for each in found]
    held = fmean(low <= truth <= high for low, high in ends)
    return Coverage(held, median(high - low for low, high in ends))


def _crossing(rates: Sequence[float]) -> float:
    if rates[0] < 0.5 or rates[-1] > 0.5:
        return -np.inf if rates[0] < 0.5 else np.inf
    before = next(n for n, rate in enumerate(rates) if rate < 0.5) - 1
    return before + 1 + (rates[before] - 0.5) / (rates[before] - rates[before + 1])


def _passes(
    rates: Sequence[float], seeds: int, trials: int, random: np.random.Generator
) -> dict[int, list[float]]:
    """Instances differ, so the trials of one tend to agree."""
    usual = np.clip(rates, 1e-6, 1 - 1e-6)[:, None]
    chances = random.beta(usual, 1 - usual, (len(rates), seeds))
    return dict(enumerate((random.binomial(trials, chances) / trials).tolist(), 1))


def main(repeats: int = 1000) -> None:
    found = {
        (name, size): coverage(CURVES[name], *size, repeats)
        for name, size in product(CURVES, SIZES)
    }
    lines = [[name, *(f"{found[name, size].share:.1%}" for size in SIZES)] for name in CURVES]
    for name in list(CURVES)[:2]:
        lines.append([f"Width: {name.lower()}", *(f"{found[name, s].width:.1f}" for s in SIZES)])
    headers = ["Seeds × trials at each level", *("×".join(map(str, size)) for size in SIZES)]
    print(tabulate(lines, headers, "github", disable_numparse=True))


if __name__ == "__main__":
    typer.run(main)
