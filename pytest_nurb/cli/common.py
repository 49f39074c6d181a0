"""What the commands share. Each imports the rest of the package only when it runs."""

import contextlib
import traceback
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from pytest_nurb.errors import BadInput, MeasurementFailed

if TYPE_CHECKING:
    from pytest_nurb.report.reading import Results
    from pytest_nurb.task import Instance

_SHOWN = 50

TaskArgument = Annotated[
    str, typer.Argument(metavar="TASK", help="A task's name, or the path of its folder.")
]
SeedOption = Annotated[str, typer.Option("--seed", metavar="N", help="The instance's seed.")]


def find_instance(task: str, seed: str) -> "Instance":
    from pytest_nurb.task.discovery import find_task
    from pytest_nurb.task.seeds import parse_seed

    return find_task(task).instance(parse_seed(seed))


def warn_of(results: "Results") -> None:
    from pytest_nurb.counts import counted
    from pytest_nurb.files import printable

    said = [each.at(each.file) for each in results.problems[:_SHOWN]]
    if len(results.problems) > _SHOWN:
        said.append(f"{len(results.problems) - _SHOWN} more lines")
    for line in said:
        typer.echo(printable(f"warning: left out {line}"), err=True)
    for names in results.look_alikes():
        said_of = " and ".join(map(repr, names))
        typer.echo(f"warning: the models {said_of} differ only in case, and do not pool", err=True)
    if results.restored:
        rows = counted(results.restored, "row")
        typer.echo(f"note: {rows} that results.jsonl lacks came from the trials' folders", err=True)
    if results.unused_regrades:
        typer.echo("note: some runs have been regraded. --regraded uses those grades", err=True)


@contextlib.contextmanager
def plain_errors() -> Iterator[None]:
    """Exit with 2, never with the 1 that means a failed part. Only a bug shows a traceback."""
    try:
        yield
    except (BadInput, MeasurementFailed, OSError) as error:
        typer.echo(f"error: {error}", err=True)
        raise typer.Exit(2) from None
    except Exception:
        traceback.print_exc()
        raise typer.Exit(2) from None
