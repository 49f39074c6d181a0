"""`pytest-nurb site`, and what `view` and `publish` share with it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pytest_nurb.cli.common import plain_errors, warn_of
from pytest_nurb.cli.options import PoolOption, RegradedOption, WorkersOption
from pytest_nurb.errors import BadInput

if TYPE_CHECKING:
    from pytest_nurb.report.board import Board

GeometryOption = Annotated[
    bool, typer.Option(help="Build the parts, to draw them. Without, no part's code is run.")
]
GalleryOption = Annotated[bool, typer.Option(help="Grade and show the labelled corruptions.")]
TasksOption = Annotated[
    list[str] | None,
    typer.Option(
        "--task",
        metavar="NAME|PATH",
        help="The folder of a task that is not installed, or a hard or repair one for the gallery.",
    ),
]
VerdictsOption = Annotated[
    Path | None,
    typer.Option("--verdicts", metavar="FILE", help="Your own sentence for a model, in TOML."),
]


def site(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH...", help="Runs, submissions, or folders of them."),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new folder, or an earlier site.")],
    verdicts: VerdictsOption = None,
    geometry: GeometryOption = True,
    gallery: GalleryOption = True,
    task: TasksOption = None,
    pool_harness_versions: PoolOption = False,
    regraded: RegradedOption = False,
    workers: WorkersOption = None,
) -> None:
    """Build a static site: the leaderboard, each task and trial, and a gallery of faults."""
    from pytest_nurb.site.building import Options, build_site

    with plain_errors():
        board = read_board(paths, pool_harness_versions, regraded)
        build_site(board, out, Options(verdicts, geometry, gallery, task or (), workers))
    typer.echo(f"Wrote {out / 'index.html'}")


def read_board(paths: list[Path], pool_harness_versions: bool, regraded: bool) -> "Board":
    from pytest_nurb.report.board import Board
    from pytest_nurb.report.reading import read_results

    warn_of(results := read_results(paths, regraded, whole=True))
    if results.problems and not results.trials and not results.errors:
        raise BadInput("no row could be read")
    return Board(results, pool_harness_versions)
