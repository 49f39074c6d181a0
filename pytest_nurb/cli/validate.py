"""Check submissions and regrade every part. Exits 0 if valid, 1 if not, and 2 on error."""

from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.options import TaskFoldersOption, WorkersOption, argument, flag, option
from pytest_nurb.counts import counted
from pytest_nurb.submissions import validation


def main(
    paths: Annotated[
        list[Path] | None,
        argument("[PATH]...", "Submissions, or folders of them. Default: submissions."),
    ] = None,
    base: Annotated[
        str | None, option("REF", "Check that HEAD adds one submission to REF, and no more.")
    ] = None,
    task: TaskFoldersOption = None,
    any_harness: Annotated[
        bool,
        flag(
            "--any-harness", "Accept rows of scripts, --skill and --nurb, for a board of your own."
        ),
    ] = False,
    unconfined: Annotated[
        bool, flag("--unconfined", "Run the parts even if they cannot be confined.")
    ] = False,
    workers: WorkersOption = None,
) -> None:
    done = validation.validate(
        paths or [Path("submissions")],
        base=base,
        tasks=task or [],
        any_harness=any_harness,
        unconfined=unconfined,
        workers=workers,
    )
    for kind, found in (("note", done.notes), ("error", done.errors), ("invalid", done.findings)):
        for each in found:
            typer.echo(f"{kind}: {each}")
    if done.findings:
        typer.echo(f"Not valid: {counted(done.findings, 'finding')}")
        raise typer.Exit(1)
    if done.errors:
        typer.echo(f"Not checked: {counted(done.errors, 'part')} could not be regraded")
        raise typer.Exit(2)
    rows = counted(done.rows, "row")
    checked = f"Valid: {counted(done.submissions, 'submission')}, {rows} regraded"
    typer.echo(checked if done.submissions else "There is no submission to check")
