"""`pytest-nurb export`"""

from pathlib import Path
from typing import Annotated

import typer

from pytest_nurb.cli.common import plain_errors
from pytest_nurb.cli.options import WorkersOption
from pytest_nurb.errors import BadInput

app = typer.Typer(help="Write graded parts in other formats.", no_args_is_help=True)


@app.command("dataset")
def dataset(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH]...", help="Runs, submissions, or folders of them."),
    ] = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The dataset's folder.")] = Path(
        "dataset"
    ),
    task: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME|PATH", help="Only this task. Give it again for more."),
    ] = None,
    seeds: Annotated[
        str, typer.Option("--seeds", "--seed", metavar="13,20-24", help="The corruptions' seeds.")
    ] = "13",
    corruptions: Annotated[
        bool, typer.Option(help="Include reference parts and their corruptions.")
    ] = True,
    licence: Annotated[
        str | None,
        typer.Option("--license", metavar="ID", help="The licence of stored parts and your tasks."),
    ] = None,
    workers: WorkersOption = None,
) -> None:
    """Write records.jsonl, preference_pairs.jsonl and a card, from corruptions and stored runs."""
    from pytest_nurb.batch.stored import find_runs, known_tasks
    from pytest_nurb.files import printable
    from pytest_nurb.publishing.dataset import CARD, PAIRS, RECORDS, Dataset
    from pytest_nurb.task.discovery import select_tasks
    from pytest_nurb.task.seeds import parse_seeds

    with plain_errors():
        if not paths and not corruptions:
            raise BadInput("with --no-corruptions, give the path of a stored run")
        chosen, numbers = select_tasks(task or [], None), parse_seeds(seeds)
        made = Dataset(out, licence)
        tasks = {each.name: each for each in chosen} if task else known_tasks([])
        made.add_runs(find_runs(paths or []), tasks)
        if corruptions:
            made.add_corruptions(chosen, numbers)
        records, pairs = made.write(workers)
    for omission in made.omissions():
        typer.echo(omission)
    for error in made.errors:
        typer.echo(printable(f"error: {error}"), err=True)
    typer.echo(f"Wrote {RECORDS} ({records}), {PAIRS} ({pairs}) and {CARD} in {out}")
    raise typer.Exit(2 if made.errors else 0)
