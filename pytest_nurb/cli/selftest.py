"""Prove a task's grader on corrupted and harmlessly changed reference parts.

Exits with 1 on a false pass, a false fail, a misplaced witness or a check that nothing trips, and
2 on an error.
"""

from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.options import (
    LevelsOption,
    OnlyTasksOption,
    SplitOption,
    SuiteOption,
    WorkersOption,
    flag,
    option,
)
from pytest_nurb.proof.report import describe
from pytest_nurb.proof.runner import prove
from pytest_nurb.proof.selection import Selection
from pytest_nurb.task.discovery import select_tasks
from pytest_nurb.task.seeds import parse_levels, parse_seeds, parse_split
from pytest_nurb.task.selection import seeds_in


def main(
    task: OnlyTasksOption = None,
    seeds: Annotated[str, option("SEEDS", "Such as 13,14,20-24.", "--seeds", "--seed")] = "13",
    levels: LevelsOption = None,
    split: SplitOption = None,
    workers: WorkersOption = None,
    sample: Annotated[
        int | None, option("N", "Grade only N cases: always the same, kinds mixed.", min=1)
    ] = None,
    case: Annotated[
        list[str] | None, option("NAME|KIND", "Grade only these cases. May be repeated.")
    ] = None,
    pinned: Annotated[
        bool, flag("--pinned", "Add the cases in cases.toml that need seed 13.")
    ] = False,
    keep: Annotated[Path | None, option("DIR", "Leave each case's project in this folder.")] = None,
    suite: SuiteOption = None,
) -> None:
    tasks = select_tasks(task or [], suite)
    chosen = list(seeds_in(parse_split(split), parse_seeds(seeds)))
    selection = Selection(tasks, chosen, case or [], sample, pinned, parse_levels(levels))
    proof = prove(selection, workers, keep)
    typer.echo(describe(proof))
    raise typer.Exit(2 if proof.errors else 0 if proof.holds else 1)
