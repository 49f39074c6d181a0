"""Say whether B really differs from A, on the tasks and seeds that they share."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.options import JsonOption, PoolOption, RegradedOption, argument, option
from pytest_nurb.cli.reading import read_and_warn
from pytest_nurb.errors import BadInput
from pytest_nurb.report.comparison import Comparison, only_row


class Gate(StrEnum):
    worse = "worse"
    unsettled = "unsettled"


def main(
    a: Annotated[str, argument("A", "The baseline's run, or folder of runs.")],
    b: Annotated[str, argument("B", "The same, for what is compared with it.")],
    within: Annotated[
        list[Path] | None, option("PATH", "A and B name rows of these runs. Repeatable.", "--in")
    ] = None,
    margin: Annotated[float, option("SCORE", "A difference too small to matter.")] = 0.05,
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
    row_a, row_b = (
        only_row(results, pool_harness_versions, *(("--in", given) if within else (given,)))
        for results, given in ((read[0], a), (read[-1], b))
    )
    comparison = Comparison(row_a, row_b, margin)
    typer.echo(json.dumps(comparison.as_json(), indent=2) if as_json else comparison)
    if fail_if is None:
        return
    may_be_worse = fail_if == Gate.unsettled and comparison.whole.estimate.low < -margin
    failed = comparison.verdict == "worse" or may_be_worse
    if not failed and (comparison.unscored or any(results.problems for results in read)):
        raise BadInput("the gate cannot pass while trials are in error, flagged or unreadable")
    raise typer.Exit(int(failed))
