"""Working through a list on warm graders, in view of the user."""

import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import as_completed
from functools import partial
from typing import TypeVar

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from pytest_nurb.files import printable
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.workers import Workers, default_workers
from pytest_nurb.runtime.environment import ensure_runtime

T = TypeVar("T")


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
