"""Copy what a regrade needs from a run, without private paths or secrets."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.messages import tell
from pytest_nurb.cli.options import TaskFoldersOption, argument, option
from pytest_nurb.submissions import submission


def main(
    run: Annotated[Path, argument("RUN", "A finished run's folder.")],
    out: Annotated[Path, option("DIR", "The folder of submissions.")] = Path("submissions"),
    task: TaskFoldersOption = None,
) -> None:
    folder = submission.submit(run, out, task or [], lambda each: tell("note", each))
    typer.echo(folder)
    tasks = [word for each in task or [] for word in ("--task", each)]
    command = shlex.join(["pytest-nurb", "validate", str(folder), *tasks])
    typer.echo(f"Read its transcripts before you publish them. To check it: {command}", err=True)
