"""Progress on stderr: a bar on a terminal, and a line now and then in a log."""

import contextlib
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import as_completed
from functools import partial
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from pytest_nurb.files import printable
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.workers import Workers, default_workers
from pytest_nurb.runtime.environment import ensure_runtime

T = TypeVar("T")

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


def work_through(items: Sequence[T], work: Callable[[T, Grader], str], workers: int | None) -> None:
    """`work` saves its own result, so that a kill loses none, and says in a word how it went."""
    if not items:
        return
    # Here, a runtime that cannot be installed is one error, and not one for each item.
    ensure_runtime()
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    pool = Workers(workers or default_workers())
    try:
        with Progress(*columns, console=console, disable=not console.is_terminal) as bar:
            task = bar.add_task("Grading", total=len(items))
            futures = {pool.submit(partial(work, item)): item for item in items}
            for done, future in enumerate(as_completed(futures), 1):
                said = f"[{done}/{len(items)}] {futures[future]}: {future.result()}"
                console.print(printable(said))
                bar.advance(task)
    except KeyboardInterrupt:
        console.print("Finishing the grades in progress. Ctrl-C again stops at once.")
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGINT, signal.SIG_DFL)
        raise
    finally:
        pool.close(cancel=True)
