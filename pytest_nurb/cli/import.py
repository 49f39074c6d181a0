"""Bring in runs that nurb's users published: regraded, and marked as having seen other words."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.messages import tell
from pytest_nurb.cli.options import TaskFoldersOption, WorkersOption, argument, option
from pytest_nurb.cli.regrade import changes_and_skips
from pytest_nurb.counts import counted
from pytest_nurb.files import printable
from pytest_nurb.grading.grader import Grader, default_workers
from pytest_nurb.runs.reader import read_run
from pytest_nurb.runs.stored_trial import known_tasks
from pytest_nurb.submissions.importing import Import, import_runs


def main(
    paths: Annotated[list[Path], argument("PATH...", "Published runs, or folders of them.")],
    out: Annotated[Path, option("DIR", "The folder that each run goes into.")] = Path("results"),
    task: TaskFoldersOption = None,
    workers: WorkersOption = None,
) -> None:
    tasks = known_tasks(task or [])
    with Grader(workers or default_workers()) as grader:
        done = import_runs(paths, out, tasks, grader, lambda each: tell("note", each))
    for each in done:
        if each.folder:
            typer.echo(printable("\n".join(_report(each, each.folder))))
        for failure in each.failures:
            tell("error", f"{each.source.path} was not imported: {failure}")
    if imported := [each for each in done if each.folder]:
        typer.echo(
            f"{counted(imported, 'run')} imported into {out}. Their agents saw other words than "
            "today's tasks give, so reports mark their rows and keep them apart from new ones"
        )
    raise typer.Exit(0 if len(imported) == len(done) else 2)


def _report(done: Import, folder: Path) -> Iterator[str]:
    rows = read_run(folder, brief=True).rows
    how = "regraded" if done.regrading else "imported earlier"
    yield f"{done.source.path.name} -> {folder}: {counted(rows, 'row')} {how}"
    if done.regrading:
        yield from changes_and_skips(done.regrading)
