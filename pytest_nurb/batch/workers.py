"""Warm graders behind a thread pool. Threads are enough: the work is done in their servers."""

import os
import queue
import tempfile
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import psutil

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.grading.grade import Grade
from pytest_nurb.grading.grader import Grader
from pytest_nurb.runtime.protocol import MB
from pytest_nurb.task import Instance

T = TypeVar("T")

MAX_WORKERS = 256
_WORKER_BYTES = 1536 * MB


def default_workers() -> int:
    """One for each core, as far as memory allows. In a container both can be overstated."""
    return max(1, min(os.cpu_count() or 1, psutil.virtual_memory().available // _WORKER_BYTES, 8))


class Workers:
    def __init__(self, count: int) -> None:
        if not isinstance(count, int) or not 1 <= count <= MAX_WORKERS:
            raise BadInput(f"workers must be a whole number from 1 to {MAX_WORKERS}, not {count!r}")
        self._graders = [Grader() for _ in range(count)]
        # Last in, first out, so that another grader warms up only when all the warm ones are busy.
        self._idle: queue.LifoQueue[Grader] = queue.LifoQueue()
        for grader in self._graders:
            self._idle.put(grader)
        self._threads = ThreadPoolExecutor(count, thread_name_prefix="nurb-grader")
        self._pid = os.getpid()

    def submit(self, work: Callable[[Grader], T]) -> Future[T]:
        if os.getpid() != self._pid:
            raise BadInput("a Grader does not survive a fork. Make one in each process")
        try:
            return self._threads.submit(self._run, work)
        except RuntimeError as error:
            if "shutdown" in str(error):
                raise BadInput("this Grader is closed") from None
            raise

    def close(self, cancel: bool = False) -> None:
        """Work that has begun is always finished."""
        if os.getpid() == self._pid:
            self._threads.shutdown(cancel_futures=cancel)
            for grader in self._graders:
                grader.close()

    def _run(self, work: Callable[[Grader], T]) -> T:
        grader = self._idle.get()
        try:
            return work(grader)
        finally:
            self._idle.put(grader)


def grade_files(grader: Grader, instance: Instance, files: Mapping[str, str]) -> Grade:
    """Grade these files, written over the instance's fixture."""
    try:
        with tempfile.TemporaryDirectory(prefix="nurb-source-") as folder:
            for name, text in {**instance.fixture, **files}.items():
                (file := Path(folder, name)).parent.mkdir(exist_ok=True)
                # A lone surrogate is then the part's syntax error, and not ours.
                file.write_bytes(text.encode(errors="surrogatepass"))
            return grader.grade(instance, Path(folder))
    except OSError as error:
        raise MeasurementFailed(f"could not write the part to a project: {error}") from error
