"""Grade a project or a reply. Exits with 0 on a pass, 1 on a fail and 2 on an error."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from pytest_nurb.cli.messages import tell
from pytest_nurb.cli.options import JsonOption, TaskArgument, option
from pytest_nurb.cli.origin import origin_of
from pytest_nurb.errors import BadInput
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.project import Project, text_of
from pytest_nurb.grading.stages import describe, stage_outcomes
from pytest_nurb.grading.written import written_project
from pytest_nurb.inputs import read_input
from pytest_nurb.runtime.protocol import MB
from pytest_nurb.task import Instance, Task
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.discovery import find_task
from pytest_nurb.task.seeds import in_words, parse_level, parse_seed

_MOST_MB = 16
_LEVEL = (
    "Its level, if the task has levels. Default: the level and seed that the project was made "
    "for, or else 1."
)


def main(
    task: TaskArgument,
    project: Annotated[
        Path | None, typer.Argument(help="The project: the folder that holds parts/.")
    ] = None,
    seed: Annotated[str | None, option("N", "The instance's seed. Default: 13.")] = None,
    level: Annotated[str | None, option("N", _LEVEL)] = None,
    completion: Annotated[
        Path | None, option("FILE", "A model's whole reply, instead of a project. - is stdin.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    try:
        instance = _instance(find_task(task), project, seed, level)
        given = _given(instance, project, completion)
        # On this thread, so that Ctrl-C does not wait for the grade.
        with Grader() as grader, grader.borrow() as worker:
            result = worker.grade(instance, given)
    except Exception as error:
        if as_json:
            unscored = dict.fromkeys(("built", "score", "reward", "stages"))
            typer.echo(
                json.dumps({"status": "error", **unscored, "checks": [], "error": str(error)})
            )
        raise
    if as_json:
        graded = {"task": instance.task.name, "seed": instance.seed}
        graded |= {"level": instance.level} if instance.level else {}
        typer.echo(json.dumps(graded | result.model_dump(mode="json")))
    else:
        if instance.level:
            typer.echo(f"{instance.task.name} {in_words(instance.seed, instance.level)}\n")
        typer.echo(describe(stage_outcomes(result)))
        typer.echo(
            f"\n{result.status.upper()}: score {result.score:.3f}, reward {result.reward:.3f}"
        )
    raise typer.Exit(0 if result.status == "pass" else 1)


def _given(instance: Instance, project: Path | None, completion: Path | None) -> Project | Path:
    if completion and not project:
        if str(completion) != "-":
            return written_project(instance, read_input(completion, _MOST_MB))
        if len(piped := sys.stdin.buffer.read(_MOST_MB * MB + 1)) > _MOST_MB * MB:
            raise BadInput(f"the reply is larger than the limit of {_MOST_MB} MB")
        return written_project(instance, text_of(piped))
    if completion or not project:
        raise BadInput("give either a project's folder, or a model's reply with --completion")
    if not project.is_dir():
        raise BadInput(
            f"{project} is not a folder. Give the one that holds parts/, or use --completion"
        )
    return project


def _instance(
    task: Task[Any], project: Path | None, seed: str | None, level: str | None
) -> Instance:
    origin = origin_of(project) if task.levels and project else None
    if not origin or origin.task != task.name:
        return task.instance(PUBLIC_SEED if seed is None else parse_seed(seed), parse_level(level))
    asked = origin.seed if seed is None else parse_seed(seed), parse_level(level) or origin.level
    instance = task.instance(*asked)
    if asked != (origin.seed, origin.level):
        made = in_words(origin.seed, origin.level)
        tell("warning", f"{project} was made for {made}, and is graded on {in_words(*asked)}")
    return instance
