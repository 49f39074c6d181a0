"""How fast grading is, beside the peer's scorer and commit 95637ef, in one run.

Run it from the top of the repository on an idle Linux machine, as `python -m benchmarks.speed`. No
result is kept between grades. It exits with 1 if a target is missed or two verdicts disagree.
"""

import enum
import tempfile
from pathlib import Path
from typing import Annotated

import typer
from tabulate import tabulate

from benchmarks.speed import published, side_effects, warm
from benchmarks.speed.setting import Checkout, Setting
from benchmarks.targets import Figure

_ROWS = {
    "batch": published.batch,
    "hard": warm.hard,
    "core": warm.core,
    "composite": warm.composite,
    "workers": side_effects.workers,
    "plugin": side_effects.plugin,
}
_Row = enum.StrEnum("_Row", list(_ROWS))  # type: ignore[misc]


def main(
    peer: Annotated[
        Path | None, typer.Option(help="The folder evals of Shpigford/nurb, with its .venv.")
    ] = None,
    release: Annotated[
        Path | None, typer.Option(help="A checkout of 95637ef, with its .venv.")
    ] = None,
    only: Annotated[list[_Row] | None, typer.Option(help="Only this row. May be repeated.")] = None,
    repeats: Annotated[int, typer.Option(min=1, help="Times to take each time.")] = 3,
) -> None:
    """Without --peer or --release, the figures that need that side are left out."""
    with tempfile.TemporaryDirectory(prefix="nurb-speed-") as name:
        sides = [Checkout.at(folder) if folder else None for folder in (peer, release)]
        setting = Setting(Checkout.here(), sides[0], sides[1], repeats, Path(name))
        figures: list[Figure] = []
        for row in only or _ROWS:
            for figure in _ROWS[row](setting):
                typer.echo("  ".join(figure.cells()), err=True)
                figures.append(figure)
    typer.echo(tabulate([figure.cells() for figure in figures], disable_numparse=True))
    raise typer.Exit(any(figure.missed for figure in figures))


if __name__ == "__main__":
    typer.run(main)
