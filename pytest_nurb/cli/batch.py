"""Grade a list of candidates. Exits with 0 if each passed or failed, and 2 on an error."""

from pathlib import Path
from typing import Annotated

import typer
from tabulate import tabulate

from pytest_nurb.batch.folder import BatchFolder
from pytest_nurb.batch.manifest import read_manifest
from pytest_nurb.batch.scores import Tally
from pytest_nurb.cli.messages import tell
from pytest_nurb.cli.options import WorkersOption, flag, option
from pytest_nurb.counts import counted
from pytest_nurb.files import printable
from pytest_nurb.grading.grader import Grader, default_workers


def main(
    manifest: Annotated[
        Path,
        typer.Argument(help="A JSON list of {task_id, candidate or completion, run, seed, level}."),
    ],
    out: Annotated[Path, option("DIR", "Where scores are written.")],
    workers: WorkersOption = None,
    dry_run: Annotated[
        bool, flag("--dry-run", "Check the manifest and list the jobs. Write nothing.")
    ] = False,
    no_cache: Annotated[
        bool, flag("--no-cache", "Measure identical geometry again, as a benchmark must.")
    ] = False,
) -> None:
    folder = BatchFolder(out)
    folder.check()
    jobs = read_manifest(manifest, out)
    to_do = folder.to_do(jobs)
    done = len(jobs) - len(to_do)
    typer.echo(f"{counted(jobs, 'job')}: {len(to_do)} to grade, {done} graded earlier")
    if dry_run:
        for job in to_do:
            typer.echo(printable(f"  {job}  {job.entry.candidate}"))
        return
    with Grader(workers or default_workers(), cache=not no_cache) as grader:
        scores, summary = folder.run(jobs, grader)
    tallies: list[tuple[str, Tally]] = []
    for name, of_task in summary.tasks.items():
        by_level = [(f"{name} level {level}", each) for level, each in of_task.levels.items()]
        tallies += by_level or [(name, of_task)]
    tallies.append(("all", summary))
    lines = [
        (printable(name), *each.counts.values(), each.mean_score, each.mean_reward)
        for name, each in tallies
    ]
    headers = ("task", *summary.counts, "score", "reward")
    typer.echo(tabulate(lines, headers, floatfmt=".3f", missingval="-"))
    for score in scores:
        if score.status == "error":
            tell("error", f"{score.job}: {score.error}")
    typer.echo(f"\nWrote scores.csv, summary.json and jobs/ in {out}")
    raise typer.Exit(2 if summary.counts["error"] else 0)
