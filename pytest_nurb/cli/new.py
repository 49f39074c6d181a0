"""`pytest-nurb new`"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.common import SeedOption, TaskArgument, find_instance, plain_errors
from pytest_nurb.errors import BadInput


def new(
    task: TaskArgument,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    seed: SeedOption = "13",
) -> None:
    """Create the project that an agent would get, and print its instruction."""
    from pytest_nurb.runtime.environment import ensure_runtime
    from pytest_nurb.task.prompt import prompt
    from pytest_nurb.trial.workspace import create_project

    with plain_errors():
        instance = find_instance(task, seed)
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise BadInput(f"{folder} already exists and is not an empty folder")
        runtime = ensure_runtime()
        create_project(folder, instance, runtime.skill)
    typer.echo(prompt(instance))
    grade = shlex.join(["pytest-nurb", "grade", task, str(folder), "--seed", str(instance.seed)])
    typer.echo(f"Created {folder}. nurb is {runtime.bin / 'nurb'}\nTo grade: {grade}", err=True)
