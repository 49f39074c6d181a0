"""Build a static site: the leaderboard, each task and trial, and a gallery of faults."""

from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.options import PoolOption, RegradedOption, RunsArgument, WorkersOption, option
from pytest_nurb.cli.reading import read_some
from pytest_nurb.report.board import Board
from pytest_nurb.site.building import Options, build_site

GeometryOption = Annotated[
    bool, typer.Option(help="Build the parts, to draw them. Without, no part's code is run.")
]
GalleryOption = Annotated[bool, typer.Option(help="Grade and show the labelled corruptions.")]
TasksOption = Annotated[
    list[str] | None,
    option(
        "NAME|PATH",
        "The folder of a task that is not installed, or a hard or repair one for the gallery.",
    ),
]
VerdictsOption = Annotated[Path | None, option("FILE", "Your own sentence for a model, in TOML.")]


def main(
    paths: RunsArgument,
    out: Annotated[Path, option("DIR", "A new folder, or an earlier site.")],
    verdicts: VerdictsOption = None,
    geometry: GeometryOption = True,
    gallery: GalleryOption = True,
    task: TasksOption = None,
    pool_harness_versions: PoolOption = False,
    regraded: RegradedOption = False,
    workers: WorkersOption = None,
) -> None:
    board = Board(read_some(paths, regraded, whole=True), pool_harness_versions)
    build_site(board, out, Options(verdicts, geometry, gallery, task or (), workers))
    typer.echo(f"Wrote {out / 'index.html'}")
