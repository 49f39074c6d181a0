"""What commands say on stderr, and how they end when something goes wrong."""

import contextlib
import traceback
from collections.abc import Iterator

import typer

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.files import printable


def tell(kind: str, message: object) -> None:
    """A message may quote a part, an agent or a stranger's file."""
    typer.echo(printable(f"{kind}: {message}"), err=True)


@contextlib.contextmanager
def plain_errors() -> Iterator[None]:
    """Exit with 2, never with the 1 that means a failed part. Only a bug shows a traceback."""
    try:
        yield
    except typer.Exit:
        raise
    except (BadInput, MeasurementFailed, OSError) as error:
        tell("error", error)
        raise typer.Exit(2) from None
    except Exception:
        traceback.print_exc()
        raise typer.Exit(2) from None
