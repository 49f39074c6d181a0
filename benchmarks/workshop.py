"""How often `fit_unknown` is passed by its planted design, by its strategy, and by a guess."""

import argparse
from collections.abc import Callable
from functools import partial

from tabulate import tabulate

from pytest_nurb.geometry import Gauge
from pytest_nurb.task import Instance
from pytest_nurb.task.seeds import parse_levels, parse_seeds
from tests.support import stands


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=parse_seeds, default="1-20")
    parser.add_argument("--levels", type=parse_levels, default="1-5")
    parser.add_argument("--rounds", type=int, default=100_000, help="of the search for a layout")
    parser.add_argument("--searched", type=int, default=4, help="the last level to search at")
    asked = parser.parse_args()
    ways: dict[str, Callable[[Instance], Gauge]] = {
        "planted": stands.by_the_plant,
        "strategy": partial(stands.by_the_strategy, rounds=asked.rounds),
        "its measurements, laid as planted": stands.by_its_measurements,
        "the sketch, laid as planted": stands.by_the_sketch,
    }
    rows = []
    for level in asked.levels:
        instances = [stands.TASK.instance(seed, level) for seed in asked.seeds]
        passes = (
            None
            if name == "strategy" and level > asked.searched
            else sum(not stands.misses(i, way(i)) for i in instances)
            for name, way in ways.items()
        )
        rows.append((level, len(instances), *passes))
    print(tabulate(rows, ("level", "seeds", *ways)))


if __name__ == "__main__":
    main()
