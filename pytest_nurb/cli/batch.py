"""`pytest-nurb batch`"""

from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.common import plain_errors
from pytest_nurb.cli.options import WorkersOption


def batch(
    manifest: Annotated[
        Path, typer.Argument(help="A JSON list of {task_id, candidate, run, seed}.")
    ],
    out: Annotated[Path, typer.Option("--out", metavar="DIR", help="Where scores are written.")],
    workers: WorkersOption = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Check the manifest and list the jobs. Write nothing.")
    ] = False,
) -> None:
    """Grade a list of candidates. Exits with 0 if each passed or failed, and 2 on an error."""
    from tabulate import tabulate

    from pytest_nurb.batch.folder import BatchFolder
    from pytest_nurb.batch.manifest import read_manifest
    from pytest_nurb.counts import counted
    from pytest_nurb.files import printable
    from pytest_nurb.grading.grader import Grader, default_workers

    with plain_errors():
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
        with Grader(workers or default_workers()) as grader:
            scores, summary = folder.run(jobs, grader)
    tallies = [*summary.tasks.items(), ("all", summary)]
    lines = [(printable(name), *each.counts.values(), each.mean_score) for name, each in tallies]
    headers = ("task", *summary.counts, "score")
    typer.echo(tabulate(lines, headers, floatfmt=".3f", missingval="-"))
    for score in scores:
        if score.status == "error":
            typer.echo(f"error: {score.job}: {score.error}", err=True)
    typer.echo(f"\nWrote scores.csv, summary.json and jobs/ in {out}")
    raise typer.Exit(2 if summary.counts["error"] else 0)
