"""Say whether B really differs from A, on the tasks, levels and seeds that they share."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.options import JsonOption, PoolOption, RegradedOption, argument, option
from pytest_nurb.cli.reading import read_and_warn
from pytest_nurb.errors import BadInput
from pytest_nurb.report.board import Board
from pytest_nurb.report.choosing import chosen_levels, chosen_tasks, named_rows, only_row
from pytest_nurb.report.comparison import Comparison
from pytest_nurb.report.difference import MARGIN
from pytest_nurb.task.seeds import parse_levels


class Gate(StrEnum):
    worse = "worse"
    unsettled = "unsettled"


def main(
    a: Annotated[str, argument("A", "The baseline's run, or folder of runs.")],
    b: Annotated[str, argument("B", "The same, for what is compared with it.")],
    within: Annotated[
        list[Path] | None, option("PATH", "A and B name rows of these runs. Repeatable.", "--in")
    ] = None,
    task: Annotated[
        list[str] | None, option("NAME", "A task to compare on. May be repeated.")
    ] = None,
    levels: Annotated[str | None, option("LIST", "The levels to compare on, such as 3-5.")] = None,
    margin: Annotated[float, option("SCORE", "A difference too small to matter.")] = MARGIN,
    fail_if: Annotated[
        Gate | None,
        typer.Option(help="Exit with 1 if B is worse, or also while it may be worse by --margin."),
    ] = None,
    as_json: JsonOption = False,
    pool_harness_versions: PoolOption = False,
    regraded: RegradedOption = False,
) -> None:
    if not 0 < margin < 1:
        raise BadInput(f"--margin must be between 0 and 1, not {margin:g}")
    if not within and (absent := [name for name in (a, b) if not Path(name).exists()]):
        raise BadInput(f"{absent[0]} does not exist. To name a row, give its runs with --in")
    sources = [within] if within else [[Path(a)], [Path(b)]]
    read = [read_and_warn(paths, regraded) for paths in sources]
    boards = [Board(results, pool_harness_versions) for results in read]
    rows = named_rows(boards[0], (a, b)) if within else [*map(only_row, boards, (a, b))]
    shown, asked = boards[0] if within else None, parse_levels(levels) or []
    tasks = chosen_tasks(rows, [name.lower() for name in task or ()], shown, asked)
    kept = chosen_levels([row.on(tasks) if tasks else row for row in rows], asked, shown)
    comparison = Comparison.of(rows[0], rows[1], tasks, margin, kept)
    typer.echo(json.dumps(comparison.as_json(), indent=2) if as_json else comparison)
    if fail_if is None:
        return
    may_be_worse = fail_if == Gate.unsettled and comparison.whole.estimate.low < -margin
    failed = comparison.gap.verdict == "worse" or may_be_worse
    unreadable = "rows are unreadable" * any(results.problems for results in read)
    if not failed and (why := comparison.why_no_gate_passes or unreadable):
        raise BadInput(f"the gate cannot pass while {why}")
    raise typer.Exit(int(failed))
