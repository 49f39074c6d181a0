"""Progress on stderr: a bar on a terminal, and a line now and then in a log."""

import contextlib
import time
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from pytest_nurb.files import printable

_LINE_EVERY_S = 10


@contextlib.contextmanager
def progress(done: str, total: int, things: str) -> Iterator[Callable[[str], None]]:
    """Gives the function to call after each thing, with a line to say of it or with none."""
    console = Console(stderr=True, highlight=False)
    columns = (done, BarColumn(), MofNCompleteColumn(), things, TimeRemainingColumn())
    shown = console.is_interactive
    last_line, count = time.monotonic(), 0
    with Progress(*columns, console=console, transient=True, disable=not shown) as bar:
        task = bar.add_task("", total=total)

        def advance(line: str) -> None:
            nonlocal last_line, count
            count += 1
            bar.advance(task)
            if line:
                last_line = time.monotonic()
                console.out(printable(f"[{count}/{total}] {line}"))
            if not shown and (count == total or time.monotonic() - last_line >= _LINE_EVERY_S):
                last_line = time.monotonic()
                console.out(f"{done} {count} of {total} {things}")

        yield advance
