"""Print how good, how long and how much, overall and by task, and regenerate REPORT.md."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.options import PoolOption, RegradedOption, RunsArgument, option
from pytest_nurb.cli.reading import read_some
from pytest_nurb.errors import BadInput
from pytest_nurb.report.board import Board
from pytest_nurb.report.data import as_csv, as_json
from pytest_nurb.report.markdown import markdown, write_report
from pytest_nurb.report.task_level import named_levels
from pytest_nurb.task.seeds import parse_levels


class Format(StrEnum):
    markdown = "markdown"
    json = "json"
    csv = "csv"


def main(
    paths: RunsArgument,
    form: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="What to print.")
    ] = Format.markdown,
    out: Annotated[Path, option("FILE", "The report to regenerate.")] = Path("REPORT.md"),
    write: Annotated[bool, typer.Option(help="Regenerate REPORT.md.")] = True,
    task: Annotated[
        list[str] | None, option("NAME", "A task of the overall table. May be repeated.")
    ] = None,
    levels: Annotated[
        str | None, option("LIST", "The levels to rank on. Default: those that most models have.")
    ] = None,
    k: Annotated[
        int | None, option("N", "For 'Any of k' and 'All of k'. Default: --trials.", min=1)
    ] = None,
    pool_harness_versions: PoolOption = False,
    regraded: RegradedOption = False,
) -> None:
    asked = parse_levels(levels) or []
    results = read_some(paths, regraded)
    tasks = [name.lower() for name in task or ()]
    board = Board(results, pool_harness_versions, k, tasks, asked)
    if unknown := [name for name in tasks if name not in board.by_task]:
        raise BadInput(f"--task: no results for {', '.join(unknown)}")
    if absent := {*asked}.difference(*board.levels_run.values()):
        raise BadInput(f"--levels: no results for {named_levels(absent)}")
    render = {Format.markdown: markdown, Format.json: as_json, Format.csv: as_csv}[form]
    typer.echo(text := render(board), nl=False)
    if write:
        write_report(text if form == Format.markdown else markdown(board), out)
