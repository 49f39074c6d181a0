"""How tight spur_gear's limits are on each seed.

Run it from the top of the repository, as `python -m benchmarks.gear`.
"""

import dataclasses
from collections.abc import Iterator

import numpy as np
import typer
from tabulate import tabulate

from benchmarks.hard_parts import builder
from pytest_nurb.geometry import Part
from pytest_nurb.geometry.brep import read_solid, to_part
from pytest_nurb.geometry.regions import Points
from pytest_nurb.task import Instance, Probe
from pytest_nurb.task.dice import Dice
from pytest_nurb.task.discovery import find_task
from tasks.spur_gear.expected import terms, units
from tasks.spur_gear.size import Size
from tasks.spur_gear.task import STEPS, movements_of

TASK = find_task("spur_gear")

app = typer.Typer(help=__doc__, add_completion=False)


def sample(seed: int) -> tuple[Instance, Probe]:
    """An even seed as it is on file. An odd one flexed, to an end of the spreads or anywhere."""
    instance, dice = TASK.instance(seed), Dice("gear sample", seed)
    size: Size = instance.size
    if seed % 2 == 0:
        return instance, Probe()
    teeth = size.teeth + dice.choose("teeth", range(-size.flex_range, size.flex_range + 1))
    anywhere = dice.between("between", -size.closer, size.further, 0.01)
    spread = dice.choose("spread", (-size.closer, anywhere, size.further))
    return instance, Probe(teeth=teeth, centre_distance=size.standard_centres(teeth) + spread)


def _faceted(brep: bytes) -> Part:
    return to_part(read_solid(brep), TASK.stray, TASK.top_stray)


def _measured(count: int, first: int) -> Iterator[tuple[Size, bool, Points]]:
    """The reference's give, tilt and volume, and whether it was flexed."""
    with builder() as built:
        for instance, probe in map(sample, range(first, first + count)):
            part = _faceted(built(instance, None, probe))
            size = dataclasses.replace(instance.size, **probe.values)
            yield size, bool(probe.values), np.r_[movements_of(part, size).along, part.volume]


@app.command()
def fit(count: int = 120, first: int = 100) -> None:
    """Least squares for expected.py. Flexed sizes, with more to spare, count less."""
    sizes, flexed, found = zip(*_measured(count, first), strict=True)
    known = [terms(size, size.tooth) for size in sizes]
    given = np.array([list(each.values()) for each in known])
    logs = np.log(np.array(found) / [units(size) for size in sizes])
    weights = np.where(flexed, 0.4, 1)[:, None]
    factors = np.linalg.lstsq(weights * given, weights * logs)[0].round(5)
    for name, row in zip(known[0], factors.tolist(), strict=True):
        print(f'    "{name}": {tuple(row)},')


@app.command()
def margins(count: int = 20, first: int = 1000) -> None:
    """How much of each limit the reference uses, on seeds that the fit has not seen."""
    used: dict[bool, list[Points]] = {False: [], True: []}
    for size, flexed, found in _measured(count, first):
        give, tilt, budget = size.limits
        volume = budget if flexed else STEPS[0] * size.reference_volume
        used[flexed].append(found / (give, tilt, volume))
    rows = [
        [name, *(f"{column.min():.1%} to {column.max():.1%}" for column in np.transpose(shares))]
        for name, shares in zip(("As on file", "Flexed"), used.values(), strict=True)
    ]
    print(tabulate(rows, ["", "give", "tilt", "volume"]))


if __name__ == "__main__":
    app()
