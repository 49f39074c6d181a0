"""The CPU time of nurb's rules, with build123d's shapes and with the grader's.

Run it from the top of the repository, as `python -m benchmarks.rules [FOLDER]...`. It exits with 1
if any part's findings differ.
"""

import contextlib
import csv
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
from tabulate import tabulate

from pytest_nurb.grading.candidate import Rejected
from pytest_nurb.grading.project import Project
from pytest_nurb.grading.worker import Worker
from pytest_nurb.task import Instance
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.discovery import find_task, select_tasks
from tests.support.rules import both_ways

_STORED = Path(__file__).parents[1] / "tests" / "parts"


class Part(NamedTuple):
    group: str
    instance: Instance
    folder: Path | None = None
    """None for the reference."""


def own_parts() -> Iterator[Part]:
    for suite in ("core", "hard", "generated"):
        for task in select_tasks([], suite):
            for level in task.every_level:
                name = f"{task.name} at level {level}" if level else task.name
                group = "core references" if suite == "core" else f"reference of {name}"
                yield Part(group, task.instance(PUBLIC_SEED, level))
    for index in sorted(_STORED.glob("*.tsv")):
        group = f"stored {'core' if index.stem == 'index' else index.stem} parts"
        for row in csv.DictReader(index.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
            instance = find_task(row["task"]).instance(int(row["seed"]))
            yield Part(group, instance, _STORED / row["task"] / row["name"])


def parts_in(folder: Path) -> Iterator[Part]:
    """Each file in a `parts` folder that is named after a task."""
    tasks = {task.name: task for task in select_tasks([], "all")}
    if not (files := sorted(file for file in folder.glob("**/parts/*.py") if file.stem in tasks)):
        raise typer.BadParameter(f"{folder} holds no parts/TASK.py")
    for file in files:
        yield Part(folder.name, tasks[file.stem].instance(PUBLIC_SEED), file.parents[1])


def main(
    folders: Annotated[list[Path] | None, typer.Argument(metavar="[FOLDER]...")] = None,
) -> None:
    """Measure the projects in these folders, or else the references and the stored parts."""
    parts = [part for folder in folders for part in parts_in(folder)] if folders else own_parts()
    rows, differing = [], []
    with contextlib.closing(Worker()) as worker, both_ways() as ask:
        for group, members in groupby(parts, lambda part: part.group):
            timed = []
            for _, instance, folder in members:
                project = folder or Project.of_texts(instance, instance.solution())
                (built,) = worker.build(instance, project)
                if isinstance(built, Rejected):
                    typer.echo(f"{folder} is left out: {built}", err=True)
                    continue
                timed.append(found := ask("timed", brep=built.brep))
                if found["plain"] != found["quick"]:
                    differing.append(folder or group)
            if timed:
                sums = (sum(each[key] for each in timed) for key in ("faces", "plain_s", "quick_s"))
                faces, plain_s, quick_s = sums
                rows.append((group, len(timed), faces, plain_s, quick_s, plain_s / quick_s))
    headers = ["", "parts", "faces", "plain, s", "grader, s", "times"]
    typer.echo(tabulate(rows, headers, floatfmt=("", "", "", ".2f", ".2f", ".1f")))
    for name in differing:
        typer.echo(f"The findings differ: {name}", err=True)
    raise typer.Exit(bool(differing))


if __name__ == "__main__":
    typer.run(main)
