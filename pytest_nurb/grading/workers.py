"""Warm graders behind a thread pool. Threads are enough: the work is done in their servers."""

import contextlib
import os
import queue
import tempfile
from collections.abc import Callable, Iterator, Mapping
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
        # Last in, first out, so that another grader warms up only when all the warm ones are busy.
        self._idle: queue.LifoQueue[Grader] = queue.LifoQueue()
        for _ in range(count):
            self._idle.put(Grader())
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

    @contextlib.contextmanager
    def borrowed(self) -> Iterator[Grader]:
        """A grader for the calling thread, as soon as one is idle."""
        grader = self._idle.get()
        try:
            yield grader
        finally:
            self._idle.put(grader)

    def close(self, cancel: bool = False) -> None:
        """Submitted work that has begun is finished. A borrowed grader ends with this process."""
        if os.getpid() == self._pid:
            self._threads.shutdown(cancel_futures=cancel)
            for grader in list(self._idle.queue):
                grader.close()

    def _run(self, work: Callable[[Grader], T]) -> T:
        with self.borrowed() as grader:
            return work(grader)


def grade_files(grader: Grader, instance: Instance, files: Mapping[str, str]) -> Grade:
    """Grade these files, written over the instance's fixture."""
    try:
        with tempfile.TemporaryDirectory(prefix="nurb-source-") as folder:
            for name, text in {**instance.fixture, **files}.items():
                (file := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
                # A lone surrogate is then the part's syntax error, and not ours.
                file.write_bytes(text.encode(errors="surrogatepass"))
            return grader.grade(instance, Path(folder))
    except OSError as error:
        raise MeasurementFailed(f"could not write the part to a project: {error}") from error
