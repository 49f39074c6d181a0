"""Write records.jsonl, preference_pairs.jsonl and a card, from corruptions and stored runs."""

from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.messages import tell
from pytest_nurb.cli.options import OnlyTasksOption, SuiteOption, WorkersOption, argument, option
from pytest_nurb.errors import BadInput
from pytest_nurb.export.dataset.writing import CARD, PAIRS, RECORDS, Dataset
from pytest_nurb.grading.grader import Grader, default_workers
from pytest_nurb.runs.reader import read_runs
from pytest_nurb.runs.stored_trial import known_tasks
from pytest_nurb.task.discovery import select_tasks
from pytest_nurb.task.seeds import parse_seeds


def main(
    paths: Annotated[
        list[Path] | None, argument("[PATH]...", "Runs, submissions, or folders of them.")
    ] = None,
    out: Annotated[Path, option("DIR", "The dataset's folder.")] = Path("dataset"),
    task: OnlyTasksOption = None,
    seeds: Annotated[
        str, option("13,20-24", "The corruptions' seeds.", "--seeds", "--seed")
    ] = "13",
    corruptions: Annotated[
        bool, typer.Option(help="Include reference parts and their corruptions.")
    ] = True,
    licence: Annotated[
        str | None, option("ID", "The licence of stored parts and your tasks.", "--license")
    ] = None,
    workers: WorkersOption = None,
    suite: SuiteOption = None,
) -> None:
    with Grader(workers or default_workers()) as grader:
        if not paths and not corruptions:
            raise BadInput("with --no-corruptions, give the path of a stored run")
        chosen, numbers = select_tasks(task or [], suite), parse_seeds(seeds)
        made = Dataset(out, licence, grader)
        tasks = {each.name: each for each in chosen} if task or suite else known_tasks([])
        made.add_runs(read_runs(paths or []), tasks)
        if corruptions:
            made.add_corruptions(chosen, numbers)
        records, pairs = made.write()
    for omission in made.omissions():
        typer.echo(omission)
    for error in made.errors:
        tell("error", error)
    typer.echo(f"Wrote {RECORDS} ({records}), {PAIRS} ({pairs}) and {CARD} in {out}")
    raise typer.Exit(2 if made.errors else 0)
