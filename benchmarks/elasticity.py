"""The error of shelf_bracket's solver, and how tight its limits are on each seed.

Run it from the top of the repository, as `python -m benchmarks.elasticity`.
"""

import contextlib
import dataclasses
import math
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import shapely
import typer
from tabulate import tabulate

from benchmarks.hard_parts import builder, stored
from pytest_nurb import geometry as g
from pytest_nurb.geometry import BACK, FRONT, Axis, Part, Region, Span, X, Y, Z
from pytest_nurb.geometry.brep import read_solid, to_part
from pytest_nurb.task import Instance, Probe
from pytest_nurb.task.dice import PUBLIC_SEED, Dice
from pytest_nurb.task.discovery import find_task
from tasks.shelf_bracket.elasticity import Patch, compliance
from tasks.shelf_bracket.grid import planes
from tasks.shelf_bracket.layout import CELL, POISSON, deflections
from tasks.shelf_bracket.size import POWERS, Size, adjust
from tasks.shelf_bracket.task import BUDGET, REACH_RANGE, SPACING_RANGE, STEPS

TASK = find_task("shelf_bracket")
_LENGTH = 90.0
_SHEAR = 1 / (2 * (1 + POISSON))

app = typer.Typer(help=__doc__, add_completion=False)


def solved(part: Part, axis: Axis, scale: float = 1.0) -> float:
    """Its compliance at a modulus of 1, held at its low X and loaded on its far end."""
    box = part.box
    root, tip = (box.inset(-1).but(x=Span.around(end, 0.01)) for end in box.x)
    lines = [planes(part, each, [], scale * CELL[each]) for each in Axis]
    found = compliance(part.body, lines, [Patch(root, BACK)], Patch(tip, FRONT), POISSON, [axis])
    return float(found.along[0])


class Beam(NamedTuple):
    name: str
    part: Part
    axis: Axis
    theory: float

    def error(self, scale: float = 1.0) -> float:
        return solved(self.part, self.axis, scale) / self.theory - 1


def _cantilever(name: str, section: Region, axis: Axis, inertia: float, shear_area: float) -> Beam:
    """Timoshenko's: bending and shear."""
    theory = _LENGTH**3 / (3 * inertia) + _LENGTH / (_SHEAR * shear_area)
    return Beam(name, Part(g.prism(section, X, Span(0, _LENGTH))), axis, theory)


def _two_bars(rise: float = 30.0, thickness: float = 1.4, width: float = 4.0) -> Beam:
    """They meet at the load, and cross the grid at a slant. In theory they only stretch."""
    bars = shapely.MultiLineString([[(-_LENGTH, 2 * y), (_LENGTH, 0)] for y in (rise, -rise)])
    profile = bars.buffer(thickness / 2, cap_style="square") & shapely.box(0, -99, _LENGTH, 99)
    theory = math.hypot(_LENGTH, rise) ** 3 / (2 * rise**2 * thickness * width)
    return Beam("Two-bar truss, 1.4 thick", Part(g.prism(profile, Z, Span(0, width))), Y, theory)


def beams() -> list[Beam]:
    def block(depth: float, width: float) -> Region:
        return g.rectangle(Span.around(0, depth), Span.around(0, width))

    bar, girder = block(8, 5), block(14, 10) - (block(11.2, 10) - block(11.2, 1.4))
    pipe = g.disc((0, 0), 12) - g.disc((0, 0), 9.2)
    return [
        _cantilever("Bar 8 × 5, along Y", bar, Y, 5 * 8**3 / 12, 40 * 5 / 6),
        _cantilever("Bar 8 × 5, along Z", bar, Z, 8 * 5**3 / 12, 40 * 5 / 6),
        _cantilever("Strip 1.4 × 4", block(1.4, 4), Y, 4 * 1.4**3 / 12, 5.6 * 5 / 6),
        _cantilever("I-beam, 1.4 thick", girder, Y, (10 * 14**3 - 8.6 * 11.2**3) / 12, 1.4 * 12.6),
        _cantilever("Pipe, 1.4 thick", pipe, Y, math.pi * (12**4 - 9.2**4) / 64, 0.55 * pipe.area),
        _two_bars(),
    ]


@contextlib.contextmanager
def _builder() -> Iterator[Callable[..., Part]]:
    def built(instance: Instance, project: Path | None = None, **values: float) -> Part:
        return to_part(read_solid(brep_of(instance, project, Probe(**values))))

    with builder() as brep_of:
        yield built


@app.command()
def theory() -> None:
    """Against beam theory, from the grader's first cells and from coarser and finer ones."""
    scales = 2.0, 1.0, 0.5
    rows = [[b.name, *map(b.error, scales)] for b in beams()]
    print(tabulate(rows, ["", *(f"cells × {scale}" for scale in scales)], floatfmt="+.2%"))


@app.command()
def details() -> None:
    """Features smaller than a cell, against first cells an eighth of the size."""
    web = shapely.box(0, 0, 30, 9)
    places = np.arange(1.5, 30, 3)
    cuts: dict[str, list[Region]] = {
        "Ø1.5 holes, 3 apart": [g.disc((x, y), 1.5) for x in places for y in places[:3]],
        "Slots 1 wide and 1 deep, 3 apart": [shapely.box(x - 0.5, 8, x + 0.5, 9) for x in places],
    }
    rows = []
    for name, holes in cuts.items():
        part = Part(g.prism(web - shapely.union_all(holes), Z, Span(0, 1.4)))
        rows.append([name, solved(part, Y) / solved(part, Y, 0.125) - 1])
    print(tabulate(rows, ["A web 30 × 9 × 1.4 with", "error"], floatfmt="+.1%"))


@app.command()
def refine(finest: Annotated[float, typer.Option(help="The last cells' scale.")] = 0.5) -> None:
    """Sag and sway of the reference and each stored part: on other cells, moved, and mirrored."""
    rows = []
    with _builder() as built:
        for name, instance, project in stored(TASK):
            part, size = built(instance, project), instance.size
            graded = deflections(part, size).along
            moved = Part(part.body.mirror((0, 0, 1)).translate((-713.37, 91.1, -48.25)))
            others = [(part, 2.0), (part, finest), (moved, 1.0)]
            changes = [deflections(each, size, scale).along / graded - 1 for each, scale in others]
            said = [f"{sag:+.2%}, {sway:+.2%}" for sag, sway in changes]
            rows.append([name, "{:.4f}, {:.4f}".format(*graded), *said])
    print(tabulate(rows, ["", "sag, sway", "cells × 2", f"cells × {finest}", "moved, mirrored"]))


def _corner(seed: int) -> Instance:
    """An instance with every size at one end of its range."""
    dice = Dice(TASK.name, seed)
    ends = {
        field.name: dice.choose(field.name, [min(values), max(values)])
        for field in dataclasses.fields(Size)
        if (values := field.metadata.get("values"))
    }
    return dataclasses.replace(TASK.instance(seed), size=adjust(Size(**ends), dice))


def _instances(count: int, first: int) -> list[Instance]:
    return [
        _corner(seed) if seed % 2 else TASK.instance(seed) for seed in range(first, first + count)
    ]


def _used(part: Part, size: Size, values: Mapping[str, float]) -> list[float]:
    """The shares of the tightest volume, the sag and the sway that a part uses."""
    size = dataclasses.replace(size, **values)
    volume = size.reference_volume * (BUDGET * size.stretch if values else STEPS[0])
    sag, sway = deflections(part, size).along / size.stretch**3
    return [part.volume / volume, sag / size.sag, sway / size.sway]


@app.command()
def margins(count: int = 20, first: int = 1000) -> None:
    """How much of each limit the reference uses. Half of the instances are corners."""
    on_file, flexed = [], []
    with _builder() as built:
        for n, instance in enumerate(_instances(count, first)):
            size, dice = instance.size, Dice("margins", n)
            values = {
                "reach": size.reach + dice.choose("reach", (-1, 1)) * REACH_RANGE,
                "screw_spacing": size.screw_spacing + dice.choose("way", (-1, 1)) * SPACING_RANGE,
            }
            on_file.append(_used(built(instance), size, {}))
            flexed.append(_used(built(instance, **values), size, values))
    rows = [
        [name, *(f"{min(column):.1%} to {max(column):.1%}" for column in zip(*used, strict=True))]
        for name, used in (("As on file", on_file), ("At the ends of the flex range", flexed))
    ]
    print(tabulate(rows, ["", "volume", "sag", "sway"]))


@app.command()
def fit(count: int = 30, first: int = 100) -> None:
    """The powers in size.py, by least squares on the reference."""
    public, sizes, found = Size(), [], []
    with _builder() as built:
        for instance in [TASK.instance(PUBLIC_SEED), *_instances(count, first)]:
            part, size = built(instance), instance.size
            sag, sway = deflections(part, size).along * size.modulus
            sizes.append([getattr(size, name) / getattr(public, name) for name in POWERS])
            found.append([part.volume, sag / size.load, sway / size.push])
    logs = np.log(np.array(found) / found[0])
    powers = np.linalg.lstsq(np.log(sizes), logs)[0]
    misses = logs - np.log(sizes) @ powers
    rows = [*zip(POWERS, *powers.T, strict=True), ("most over", *misses.max(axis=0))]
    rows.append(("most under", *misses.min(axis=0)))
    print(tabulate(rows, ["", "volume", "sag", "sway"], floatfmt=".3f"))


if __name__ == "__main__":
    app()
