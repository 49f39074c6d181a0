"""Declaring arguments and options, and those that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from pytest_nurb.errors import BadInput


def argument(metavar: str, meaning: str) -> Any:
    return typer.Argument(metavar=metavar, help=meaning)


def option(metavar: str, meaning: str, *names: str, **settings: Any) -> Any:
    return typer.Option(*names, metavar=metavar, help=meaning, **settings)


def flag(name: str, meaning: str) -> Any:
    """Unlike typer's own, it has no `--no-` form."""
    return typer.Option(name, help=meaning)


def require_empty(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BadInput(f"{folder} already exists and is not an empty folder")


_LEVELS = "Such as 3 or 1-5, for the tasks that have levels. Default: all."
_WORKERS = "Parts to grade at once. Default: one a core, as memory allows, up to 8."

TaskArgument = Annotated[str, argument("TASK", "A task's name, or the path of its folder.")]
RunsArgument = Annotated[list[Path], argument("PATH...", "Runs, submissions, or folders of them.")]
SeedOption = Annotated[str, option("N", "The instance's seed.")]
LevelOption = Annotated[str | None, option("N", "Its level, if the task has levels. Default: 1.")]
LevelsOption = Annotated[str | None, option("LIST", _LEVELS, "--levels", "--level")]
SplitOption = Annotated[
    str | None, option("NAME", "Only the seeds of one split: test (multiples of 5) or train.")
]
SuiteOption = Annotated[
    str | None, option("NAME", "core (default), hard, repair, generated, frontier or all.")
]
OnlyTasksOption = Annotated[
    list[str] | None, option("NAME|PATH", "Only this task. Give it again for more.")
]
TaskFoldersOption = Annotated[
    list[str] | None, option("PATH", "The folder of a task that is not installed.")
]
WorkersOption = Annotated[int | None, option("N", _WORKERS, min=1, max=256)]
JsonOption = Annotated[bool, flag("--json", "Print one JSON object.")]
PoolOption = Annotated[
    bool, flag("--pool-harness-versions", "A wider view, in which a CLI's versions share a row.")
]
RegradedOption = Annotated[
    bool, flag("--regraded", "Use the grades of `regrade` where a run has them.")
]
