"""How well the print model agrees with PrusaSlicer's toolpaths.

Run it from the top of the repository, as `python -m benchmarks.slicer`.
"""

import tempfile
from pathlib import Path

import typer
from manifold3d import Manifold
from tabulate import tabulate

from benchmarks.hard_parts import builder
from pytest_nurb.geometry import Part
from pytest_nurb.geometry.brep import read_solid, to_part
from pytest_nurb.geometry.layers import Layers
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.discovery import select_tasks
from tests.support import printed_shapes as shapes
from tests.support.slicer import SUPPORTS, disagreement, sliced

_THICKNESSES = 0.02, 0.05, 0.1, 0.2, 0.3, 0.35, 0.4, 0.45, 0.5, 0.7, 1.0
_RANDOM_SHAPES = 10


def _references() -> list[Manifold]:
    with builder() as built:
        breps = [built(task.instance(PUBLIC_SEED), None, None) for task in select_tasks([], "core")]
    return [to_part(read_solid(brep)).body for brep in breps]


def _material(folder: Path) -> str:
    groups = {
        "core references": _references(),
        "random walls": [shapes.random_walls(seed) for seed in range(_RANDOM_SHAPES)],
        "bore walls": [shapes.tube(wall) for wall in (0.05, 0.2, 0.3, 0.45, 0.7, 1.0)],
    }
    rows = []
    for name, bodies in groups.items():
        areas = map(disagreement, bodies, sliced(bodies, folder))
        shares = [(ours / laid, theirs / laid) for laid, ours, theirs in areas]
        rows.append((name, len(bodies), *map(max, zip(*shares, strict=True))))
    heads = ["at worst", "parts", "only the model lays", "only the slicer lays"]
    return tabulate(rows, heads, floatfmt=".3%")


def _necks(folder: Path) -> str:
    rows = []
    for link in (shapes.web, shapes.strap, shapes.stalk):
        bodies = [link(thickness) for thickness in _THICKNESSES]
        counts = [[Layers(Part(body)).piece_count for body in bodies]]
        for generator in ("classic", "arachne"):
            paths = sliced(bodies, folder, perimeter_generator=generator)
            counts.append([each.piece_count() for each in paths])
        rows.append((link.__name__, *(_THICKNESSES[each.index(1)] for each in counts)))
    return tabulate(rows, ["thinnest that holds", "model", "classic", "arachne"])


def _support(folder: Path) -> str:
    rows = []
    for name, bodies in (("in the air", shapes.IN_THE_AIR), ("supported", shapes.SUPPORTED)):
        paths = sliced(list(bodies.values()), folder, **SUPPORTS)
        rows.append((name, len(bodies), sum(each.propped for each in paths)))
    return tabulate(rows, ["by the model", "parts", "that the slicer props up"])


def main() -> None:
    """Compare what is laid, which necks hold, and what needs support."""
    with tempfile.TemporaryDirectory() as folder:
        for table in (_material, _necks, _support):
            typer.echo(f"{table(Path(folder))}\n")


if __name__ == "__main__":
    typer.run(main)
