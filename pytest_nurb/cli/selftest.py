"""`pytest-nurb selftest`"""

from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.common import plain_errors
from pytest_nurb.cli.options import SuiteOption, WorkersOption


def selftest(
    task: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME|PATH", help="May be repeated. By default, the core suite."),
    ] = None,
    seeds: Annotated[
        str, typer.Option("--seeds", "--seed", metavar="SEEDS", help="Such as 13,14,20-24.")
    ] = "13",
    workers: WorkersOption = None,
    sample: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Grade only N cases: always the same, kinds mixed."),
    ] = None,
    case: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME|KIND", help="Grade only these cases. May be repeated."),
    ] = None,
    pinned: Annotated[
        bool, typer.Option("--pinned", help="Add the cases in cases.toml that need seed 13.")
    ] = False,
    keep: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Leave each case's project in this folder.")
    ] = None,
    suite: SuiteOption = None,
) -> None:
    """Prove a task's grader on corrupted and harmlessly changed reference parts.

    Exits with 1 on a false pass, a false fail or a check that nothing trips, and 2 on an error.
    """
    from pytest_nurb.proof.report import describe
    from pytest_nurb.proof.runner import prove
    from pytest_nurb.proof.selection import Selection
    from pytest_nurb.task.discovery import select_tasks
    from pytest_nurb.task.seeds import parse_seeds

    with plain_errors():
        tasks = select_tasks(task or [], suite)
        selection = Selection(tasks, parse_seeds(seeds), case or [], sample, pinned)
        proof = prove(selection, workers, keep)
        typer.echo(describe(proof))
    raise typer.Exit(2 if proof.errors else 0 if proof.holds else 1)
