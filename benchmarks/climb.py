"""Whether a search that sees nothing but the reward finds its way to a pass.

Run it from the top of the repository, as `python -m benchmarks.climb [TASK]...`. It exits with 1 if
any search gives up.
"""

import itertools
import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated

import typer
from tabulate import tabulate

from pytest_nurb import Grader
from pytest_nurb.grading.project import Project
from pytest_nurb.proof.change import Change
from pytest_nurb.proof.source import Source
from pytest_nurb.task import Instance
from pytest_nurb.task.discovery import select_tasks

Shifts = Mapping[str, float]
_DETUNED, _FIRST_STEP, _LAST_STEP = 3, 0.4, 0.01


@dataclass(frozen=True)
class Climb:
    start: float
    end: float
    grades: int


def climb(grader: Grader, instance: Instance, attempt: int) -> Climb:
    """Some of the reference's constants are put off. The search is not told which."""
    constants = Source(instance.solution()[instance.part_path]).constants
    lengths = [name for name, value in constants.items() if isinstance(value, float)]
    seen: dict[str, float] = {}

    def reward(shifts: Shifts) -> float:
        if (key := repr(shifts)) not in seen:
            project = Project.of_texts(instance, Change(shift=dict(shifts)).apply(instance))
            seen[key] = grader.grade(instance, project).reward or 0
        return seen[key]

    dice = random.Random(f"{instance.task.name} {attempt}")
    start = dict.fromkeys(lengths, 0.0)
    while reward(start) in (0, 1):
        for name in dice.sample(lengths, min(_DETUNED, len(lengths))):
            start[name] = round(dice.choice((-1, 1)) * dice.uniform(0.3, 1.0), 3)
    seen = {repr(start): reward(start)}
    end = _compass_search(reward, start)
    return Climb(reward(start), reward(end), len(seen))


def _compass_search(reward: Callable[[Shifts], float], best: Shifts) -> Shifts:
    """Move one number at a time, with ever smaller steps. Along a ridge, move two together."""
    for together in (1, 2, 1):
        step = _FIRST_STEP
        while reward(best) < 1 and step >= _LAST_STEP:
            before = best
            for names in itertools.combinations(before, together):
                for ways in itertools.product((step, -step), repeat=together):
                    best = _while_it_pays(reward, best, dict(zip(names, ways, strict=True)))
            step = step / 2 if best == before else step
    return best


def _while_it_pays(reward: Callable[[Shifts], float], best: Shifts, move: Shifts) -> Shifts:
    while reward(best) < 1:
        moved = {name: round(shift + move.get(name, 0), 4) for name, shift in best.items()}
        if reward(moved) <= reward(best):
            break
        best = moved
    return best


def main(
    tasks: Annotated[list[str] | None, typer.Argument()] = None, seed: int = 13, attempts: int = 1
) -> None:
    with Grader() as grader:
        climbs = [
            (task.name, climb(grader, task.instance(seed), attempt))
            for task in select_tasks(tasks or [], None)
            for attempt in range(attempts)
        ]
    lines = [(name, each.start, each.end, each.grades) for name, each in climbs]
    print(tabulate(lines, ("task", "first reward", "last reward", "grades"), floatfmt=".3f"))
    raise typer.Exit(any(each.end < 1 for _, each in climbs))


if __name__ == "__main__":
    typer.run(main)
