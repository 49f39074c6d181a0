"""`pytest-nurb submit`"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.common import plain_errors

TaskFolders = Annotated[
    list[str] | None,
    typer.Option("--task", metavar="PATH", help="The folder of a task that is not installed."),
]


def submit(
    run: Annotated[Path, typer.Argument(metavar="RUN", help="A finished run's folder.")],
    out: Annotated[
        Path, typer.Option("--out", metavar="DIR", help="The folder of submissions.")
    ] = Path("submissions"),
    task: TaskFolders = None,
) -> None:
    """Copy what a regrade needs from a run, without private paths or secrets."""
    from pytest_nurb.submissions import submission

    with plain_errors():
        folder = submission.submit(
            run, out, task or [], lambda each: typer.echo(f"note: {each}", err=True)
        )
    typer.echo(folder)
    tasks = [word for each in task or [] for word in ("--task", each)]
    command = shlex.join(["pytest-nurb", "validate", str(folder), *tasks])
    typer.echo(f"Read its transcripts before you publish them. To check it: {command}", err=True)
