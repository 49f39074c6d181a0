"""Grade a project's part. Exits with 0 on a pass, 1 on a fail and 2 on an error."""

import json
from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.options import JsonOption, SeedOption, TaskArgument
from pytest_nurb.errors import BadInput
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.stages import describe, stage_outcomes
from pytest_nurb.task.discovery import find_task
from pytest_nurb.task.seeds import parse_seed


def main(
    task: TaskArgument,
    project: Annotated[Path, typer.Argument(help="The project: the folder that holds parts/.")],
    seed: SeedOption = "13",
    as_json: JsonOption = False,
) -> None:
    try:
        instance = find_task(task).instance(parse_seed(seed))
        if not project.is_dir():
            raise BadInput(f"{project} is not a folder. Give the one that holds parts/")
        # On this thread, so that Ctrl-C does not wait for the grade.
        with Grader() as grader, grader.borrow() as worker:
            result = worker.grade(instance, project)
    except Exception as error:
        if as_json:
            unscored = dict.fromkeys(("built", "score", "reward", "stages"))
            typer.echo(
                json.dumps({"status": "error", **unscored, "checks": [], "error": str(error)})
            )
        raise
    if as_json:
        graded = {"task": instance.task.name, "seed": instance.seed}
        typer.echo(json.dumps(graded | result.model_dump(mode="json")))
    else:
        typer.echo(describe(stage_outcomes(result)))
        typer.echo(
            f"\n{result.status.upper()}: score {result.score:.3f}, reward {result.reward:.3f}"
        )
    raise typer.Exit(0 if result.status == "pass" else 1)
