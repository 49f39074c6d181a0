"""The loop for many parts: on a grader's workers, in view of the user."""

import signal
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, as_completed, wait
from functools import partial
from typing import TypeVar

from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.progress import progress
from pytest_nurb.grading.worker import Worker
from pytest_nurb.runtime.environment import ensure_runtime

Item = TypeVar("Item")
Result = TypeVar("Result")


def work_through(
    grader: Grader,
    items: Sequence[Item],
    work: Callable[[Item, Worker], Result],
    failed: Callable[[Item, Exception], Result] | None = None,
    *,
    remark: Callable[[Result], str] = str,
    done: str = "Graded",
    things: str = "parts",
) -> list[Result]:
    """Gives each item's result, in order. If its `work` raises, that is what `failed` gives.

    With no `failed`, the first exception ends the loop. Both run on a worker's thread and save
    what they find there, so that a kill loses nothing. An item gets a line on stderr if there is a
    `remark` on its result.
    """
    if not items:
        return []
    # Here, a runtime that cannot be installed is one error, and not one for each item.
    ensure_runtime()

    def attempt(item: Item, worker: Worker) -> Result:
        try:
            return work(item, worker)
        except Exception as error:  # an error, never a score, and no reason to stop the others
            if failed is None:
                raise
            return failed(item, error)

    futures: dict[Future[Result], Item] = {}
    try:
        with progress(done, len(items), things) as advance:
            for item in items:
                futures[grader.submit_work(partial(attempt, item))] = item
            for future in as_completed(futures):
                said = remark(future.result())
                advance(said and f"{futures[future]}: {said}")
    except KeyboardInterrupt:
        print("Finishing the parts in progress. Ctrl-C again stops at once.", file=sys.stderr)
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGINT, signal.SIG_DFL)
        raise
    finally:
        # So that nothing is saved after the caller has moved on.
        wait([future for future in futures if not future.cancel()])
    return [future.result() for future in futures]
