"""Write graded parts and preference pairs from corruptions and stored runs, or only prompts."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.messages import tell
from pytest_nurb.cli.options import (
    LevelsOption,
    OnlyTasksOption,
    SplitOption,
    SuiteOption,
    WorkersOption,
    argument,
    flag,
    option,
)
from pytest_nurb.errors import BadInput
from pytest_nurb.export.dataset.folder import CARD, PAIRS, PROMPTS, RECORDS, parse_licence
from pytest_nurb.export.dataset.prompts import write_prompts
from pytest_nurb.export.dataset.writing import Dataset
from pytest_nurb.grading.grader import Grader, default_workers
from pytest_nurb.runs.reader import read_runs
from pytest_nurb.runs.stored_trial import known_tasks
from pytest_nurb.task.discovery import select_for_export, select_tasks
from pytest_nurb.task.seeds import parse_levels, parse_seeds, parse_split, split_of
from pytest_nurb.task.selection import seeds_in, select_instances


def main(
    paths: Annotated[
        list[Path] | None, argument("[PATH]...", "Runs, submissions, or folders of them.")
    ] = None,
    out: Annotated[Path, option("DIR", "The dataset's folder.")] = Path("dataset"),
    task: OnlyTasksOption = None,
    seeds: Annotated[
        str,
        option("13,20-24", "The seeds of the corruptions, or of the prompts.", "--seeds", "--seed"),
    ] = "13",
    corruptions: Annotated[
        bool, typer.Option(help="Include reference parts and their corruptions.")
    ] = True,
    licence: Annotated[
        str | None, option("ID", "The licence of stored parts and your tasks.", "--license")
    ] = None,
    workers: WorkersOption = None,
    suite: SuiteOption = None,
    levels: LevelsOption = None,
    split: SplitOption = None,
    prompts_only: Annotated[
        bool, flag("--prompts-only", "Prompts for reinforcement learning. Nothing is graded.")
    ] = False,
) -> None:
    chosen = select_for_export(task or [], suite, partial(tell, "warning"))
    numbers = parse_seeds(seeds)
    steps, half, terms = parse_levels(levels), parse_split(split), parse_licence(licence)
    if prompts_only:
        if paths:
            raise BadInput("--prompts-only takes no stored run. Choose with --task and --seeds")
        selected = list(select_instances(chosen, numbers, steps, half))
        write_prompts(out, selected, terms)
        counts = Counter(split_of(each.seed) for each in selected)
        files = [f"{name} ({counts[each]})" for each, name in PROMPTS.items() if counts[each]]
        typer.echo(f"Wrote {', '.join(files)} and {CARD} in {out}")
        return
    with Grader(workers or default_workers()) as grader:
        if not paths and not corruptions:
            raise BadInput("with --no-corruptions, give the path of a stored run")
        made = Dataset(out, terms, grader)
        # With any that were left out of `chosen`, so that their rows are given the true reason.
        asked = select_tasks(task or [], suite)
        tasks = {each.name: each for each in asked} if task or suite else known_tasks([])
        made.add_runs(read_runs(paths or []), tasks, steps, half)
        if corruptions:
            made.add_corruptions(chosen, list(seeds_in(half, numbers)), steps)
        records, pairs = made.write()
    for omission in made.omissions():
        typer.echo(omission)
    for error in made.errors:
        tell("error", error)
    typer.echo(f"Wrote {RECORDS} ({records}), {PAIRS} ({pairs}) and {CARD} in {out}")
    raise typer.Exit(2 if made.errors else 0)
