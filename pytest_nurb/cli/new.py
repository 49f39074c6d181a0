"""Create the project that an agent would get, and print its instruction."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.options import LevelOption, SeedOption, TaskArgument, argument, require_empty
from pytest_nurb.cli.origin import note_origin
from pytest_nurb.runtime.environment import ensure_runtime
from pytest_nurb.task.discovery import find_task
from pytest_nurb.task.prompt import prompt
from pytest_nurb.task.seeds import as_options, parse_level, parse_seed
from pytest_nurb.trial.workshop import at_home
from pytest_nurb.trial.workspace import create_project


def main(
    task: TaskArgument,
    folder: Annotated[Path, argument("DIR", "A new or empty folder.")],
    seed: SeedOption = "13",
    level: LevelOption = None,
) -> None:
    instance = find_task(task).instance(parse_seed(seed), parse_level(level))
    require_empty(folder)
    runtime = ensure_runtime()
    create_project(folder, instance, runtime.skill)
    notes = at_home.furnish(folder, instance) if instance.task.workshop else None
    note_origin(folder, instance, notes)
    typer.echo(prompt(instance))
    which = as_options(instance.seed, instance.level)
    grade = shlex.join(["pytest-nurb", "grade", task, str(folder), *which])
    typer.echo(f"Created {folder}. nurb is {runtime.bin / 'nurb'}\nTo grade: {grade}", err=True)
    if notes:
        tools = shlex.quote(str(folder.absolute() / at_home.TOOLS))
        typer.echo(f'For the command `workshop`: export PATH={tools}:"$PATH"', err=True)
