"""The grading service: warm workers behind a thread pool. docs/batch.md describes its public part.

Threads are enough, because the work is done in the workers' servers.
"""

import contextlib
import operator
import os
import queue
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Self, TypeVar

import psutil

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.grading.grade import Grade
from pytest_nurb.grading.project import Project
from pytest_nurb.grading.worker import Worker
from pytest_nurb.runtime.protocol import MB
from pytest_nurb.task import Instance
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.discovery import find_task
from pytest_nurb.task.measurements import FILENAME
from pytest_nurb.task.seeds import parse_seed

__all__ = ["BadInput", "Grade", "Grader", "MeasurementFailed"]

T = TypeVar("T")

MAX_WORKERS = 256
_WORKER_BYTES = 1536 * MB


def default_workers() -> int:
    """One for each core, as far as memory allows. In a container both can be overstated."""
    return max(1, min(os.cpu_count() or 1, psutil.virtual_memory().available // _WORKER_BYTES, 8))


def workers_beside(agents: int, nurb: str | None) -> int:
    """As many as fit in 4 GB beside a run's agents. With another nurb, each holds three kernels."""
    return 2 if 2 <= agents <= 8 and (os.cpu_count() or 1) > 1 and not nurb else 1


class Grader:
    """Grades parts, up to `workers` at once. Any number of threads may share one.

    A worker loads its kernels when it is first needed, and stays warm until `close()`.
    """

    def __init__(self, workers: int = 1) -> None:
        if not isinstance(workers, int) or not 1 <= workers <= MAX_WORKERS:
            raise BadInput(
                f"workers must be a whole number from 1 to {MAX_WORKERS}, not {workers!r}"
            )
        # Last in, first out, so that another worker warms up only when all the warm ones are busy.
        self._idle: queue.LifoQueue[Worker] = queue.LifoQueue()
        for _ in range(workers):
            self._idle.put(Worker())
        self._threads = ThreadPoolExecutor(workers, thread_name_prefix="nurb-grader")
        self._pid, self._closed = os.getpid(), False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._close(cancel=kind is not None)

    def close(self) -> None:
        """Finish what was submitted, and end the workers."""
        self._close(cancel=False)

    def grade(
        self,
        task: str | os.PathLike[str] | Instance,
        project: str | os.PathLike[str] | Project | None = None,
        *,
        source: str | None = None,
        measurements: str | None = None,
        seed: int = PUBLIC_SEED,
    ) -> Grade:
        """Grade a project folder, or else a part's source and, if it has one, its measurements.

        Whatever is wrong with the part lowers its score. A mistake in the call raises `BadInput`,
        and a fault in grading raises `MeasurementFailed`.
        """
        return self.submit(
            task, project, source=source, measurements=measurements, seed=seed
        ).result()

    def submit(
        self,
        task: str | os.PathLike[str] | Instance,
        project: str | os.PathLike[str] | Project | None = None,
        *,
        source: str | None = None,
        measurements: str | None = None,
        seed: int = PUBLIC_SEED,
    ) -> Future[Grade]:
        """`grade`, without waiting. `BadInput` is raised here; the future holds any other error."""
        instance = task if isinstance(task, Instance) else _instance(task, seed)
        given: Project | Path
        if project is not None and source is None and measurements is None:
            given = project if isinstance(project, Project) else _folder(project)
        elif project is None and source is not None:
            given = _written(instance, source, measurements)
        else:
            raise BadInput("give either a project folder, or source= and perhaps measurements=")
        return self.submit_work(lambda worker: worker.grade(instance, given))

    def grade_trial(self, instance: Instance, project: Path, nurb: str | None = None) -> Grade:
        """Grade what an agent left, on the calling thread, and never with a runtime it edited."""
        with self.borrow() as worker:
            worker.reload_if_edited(nurb)
            return worker.grade(instance, project, nurb)

    def submit_work(self, work: Callable[[Worker], T]) -> Future[T]:
        def run() -> T:
            with self.borrow() as worker:
                return work(worker)

        if os.getpid() != self._pid:
            raise BadInput("a Grader does not survive a fork. Make one in each process")
        try:
            return self._threads.submit(run)
        except RuntimeError:
            if self._closed:
                raise BadInput("this Grader is closed") from None
            raise

    @contextlib.contextmanager
    def borrow(self) -> Iterator[Worker]:
        """A worker for the calling thread, as soon as one is idle."""
        worker = self._idle.get()
        try:
            yield worker
        finally:
            self._idle.put(worker)

    def _close(self, cancel: bool) -> None:
        """Submitted work that has begun is finished. A borrowed worker ends with this process."""
        if os.getpid() == self._pid:
            self._closed = True
            self._threads.shutdown(cancel_futures=cancel)
            for worker in list(self._idle.queue):
                worker.close()


def _written(instance: Instance, source: str, measurements: str | None) -> Project:
    texts = {instance.part_path: source} | (
        {} if measurements is None else {FILENAME: measurements}
    )
    for text in texts.values():
        if not isinstance(text, str):
            raise BadInput(f"source= and measurements= take a str, not a {type(text).__name__}")
    return Project.of_texts(instance, texts)


def _instance(task: str | os.PathLike[str], seed: int) -> Instance:
    try:
        number = parse_seed(str(operator.index(seed)))
    except TypeError:
        raise BadInput(f"the seed must be a whole number, not {seed!r}") from None
    return find_task(task if isinstance(task, str) else str(Path(task).resolve())).instance(number)


def _folder(project: str | os.PathLike[str]) -> Path:
    # Unlike Path.is_dir, this takes a source passed by mistake for no folder, however long it is.
    if not os.path.isdir(project):  # noqa: PTH112
        raise BadInput(
            f"{os.fspath(project)[:200]!r} is not a folder. "
            "Give the one that holds parts/, or a part's text as source="
        )
    return Path(project).resolve()
