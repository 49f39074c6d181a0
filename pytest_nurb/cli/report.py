"""`pytest-nurb report`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.common import plain_errors, warn_of
from pytest_nurb.cli.options import PoolOption, RegradedOption
from pytest_nurb.errors import BadInput


class Format(StrEnum):
    markdown = "markdown"
    json = "json"
    csv = "csv"


def report(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH...", help="Runs, submissions, or folders of them."),
    ],
    form: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="What to print.")
    ] = Format.markdown,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The report to regenerate.")] = Path(
        "REPORT.md"
    ),
    write: Annotated[bool, typer.Option(help="Regenerate REPORT.md.")] = True,
    task: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A task of the overall table. May be repeated."),
    ] = None,
    k: Annotated[
        int | None,
        typer.Option("--k", min=1, metavar="N", help="For P@k and Hit^k. Default: --trials."),
    ] = None,
    pool_harness_versions: PoolOption = False,
    regraded: RegradedOption = False,
) -> None:
    """Print how good, how long and how much, overall and by task, and regenerate REPORT.md."""
    from pytest_nurb.report.board import Board
    from pytest_nurb.report.data import as_csv, as_json
    from pytest_nurb.report.markdown import markdown, write_report
    from pytest_nurb.report.reading import read_results

    with plain_errors():
        results = read_results(paths, regraded)
        warn_of(results)
        if results.problems and not results.trials and not results.errors:
            raise BadInput("no row could be read")
        tasks = [name.lower() for name in task or ()]
        board = Board(results, pool_harness_versions, k, tasks)
        if unknown := [name for name in tasks if name not in board.by_task]:
            raise BadInput(f"--task: no results for {', '.join(unknown)}")
        render = {Format.markdown: markdown, Format.json: as_json, Format.csv: as_csv}[form]
        typer.echo(text := render(board), nl=False)
        if write:
            write_report(text if form == Format.markdown else markdown(board), out)
