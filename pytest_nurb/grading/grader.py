"""The grading service: warm workers behind a thread pool. docs/batch.md describes its public part.

Threads are enough, because the work is done in the workers' servers.
"""

import contextlib
import functools
import os
import queue
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Self, SupportsIndex, TypeVar

from pytest_nurb.errors import BadInput
from pytest_nurb.grading.completion import Completion
from pytest_nurb.grading.grade import Grade
from pytest_nurb.grading.idle_cores import WORKER_BYTES
from pytest_nurb.grading.project import Project
from pytest_nurb.grading.worker import Worker
from pytest_nurb.grading.written import Files, written_project
from pytest_nurb.runtime.answers import Answers
from pytest_nurb.runtime.machine import usable_cores, usable_memory
from pytest_nurb.task import Instance
from pytest_nurb.task.instances import TaskName, instance_of

T = TypeVar("T")

MAX_WORKERS = 256


def default_workers() -> int:
    """One for each core, as far as memory allows."""
    return max(1, min(usable_cores(), usable_memory() // WORKER_BYTES, 8))


def workers_beside(agents: int, nurb: str | None) -> int:
    """As many as fit in 4 GB beside a run's agents. With another nurb, each holds three kernels."""
    return 2 if 2 <= agents <= 8 and usable_cores() > 1 and not nurb else 1


class Grader:
    """Grades parts, up to `workers` at once. Any number of threads may share one.

    A worker loads its kernels when it is first needed, and stays warm until `close()`. A copy, or
    a grader in a forked process, has workers of its own. With `cache`, geometry that any worker has
    measured lately is not measured again. Every part is still built.
    """

    def __init__(self, workers: int = 1, *, cache: bool = True) -> None:
        if not isinstance(workers, int) or not 1 <= workers <= MAX_WORKERS:
            raise BadInput(
                f"workers must be a whole number from 1 to {MAX_WORKERS}, not {workers!r}"
            )
        self.workers, self.cache, self._closed = workers, bool(cache), False
        self._use(_Crew(workers, self.cache))

    def __getstate__(self) -> tuple[int, bool]:
        # The same in every process, since `datasets` names its cache files by a digest of this.
        return self.workers, self.cache

    def __setstate__(self, state: tuple[int, bool]) -> None:
        (self.workers, self.cache), self._closed = state, False
        self._use(_crew_of_copies(*state))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._close(cancel=kind is not None)

    def close(self) -> None:
        """Finish what was submitted, and end the workers."""
        self._close(cancel=False)

    def grade(
        self,
        task: TaskName | Instance,
        project: str | os.PathLike[str] | Project | None = None,
        *,
        completion: Completion | None = None,
        files: Files | None = None,
        source: str | None = None,
        measurements: str | None = None,
        seed: SupportsIndex | None = None,
        level: SupportsIndex | None = None,
    ) -> Grade:
        """Grade a project folder, or else what is written over the instance's starting project.

        That is any of `files`, a part's `source` and `measurements`, and a model's whole reply as
        `completion`. The seed defaults to 13, and the level to the task's first.

        Whatever is wrong with the part lowers its score. A mistake in the call raises `BadInput`,
        and a fault in grading raises `MeasurementFailed`.
        """
        return self.submit(
            task,
            project,
            completion=completion,
            files=files,
            source=source,
            measurements=measurements,
            seed=seed,
            level=level,
        ).result()

    def submit(
        self,
        task: TaskName | Instance,
        project: str | os.PathLike[str] | Project | None = None,
        *,
        completion: Completion | None = None,
        files: Files | None = None,
        source: str | None = None,
        measurements: str | None = None,
        seed: SupportsIndex | None = None,
        level: SupportsIndex | None = None,
    ) -> Future[Grade]:
        """`grade`, without waiting. `BadInput` is raised here; the future holds any other error."""
        instance = instance_of(task, seed, level)
        written = any(each is not None for each in (completion, files, source))
        given: Project | Path
        if project is None and written:
            given = written_project(instance, completion, files, source, measurements)
        elif project is not None and not written and measurements is None:
            given = project if isinstance(project, Project) else _folder(project)
        else:
            raise BadInput("give either a project folder, or else completion=, source= or files=")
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

        if self._closed:
            raise BadInput("this Grader is closed")
        return self._threads.submit(run)

    @contextlib.contextmanager
    def borrow(self) -> Iterator[Worker]:
        """A worker for the calling thread, as soon as one is idle."""
        worker = self._idle.get()
        try:
            yield worker
        finally:
            self._idle.put(worker)

    def _use(self, crew: "_Crew") -> None:
        self._crew, self._idle = crew, crew.idle
        self._threads = ThreadPoolExecutor(self.workers, thread_name_prefix="nurb-grader")
        _EVERY_GRADER.add(self)

    def _close(self, cancel: bool) -> None:
        """Submitted work that has begun is finished. A borrowed worker ends with this process."""
        self._closed = True
        self._threads.shutdown(cancel_futures=cancel)
        _end_workers(self._idle, os.getpid())


class _Crew:
    """Workers, which end when no grader has them any more."""

    def __init__(self, workers: int, cache: bool) -> None:
        answers = Answers() if cache else None
        # Last in, first out, so that another worker warms up only when all the warm ones are busy.
        self.idle: queue.LifoQueue[Worker] = queue.LifoQueue()
        for _ in range(workers):
            self.idle.put(Worker(answers))
        weakref.finalize(self, _end_workers, self.idle, os.getpid())


@functools.cache
def _crew_of_copies(workers: int, cache: bool) -> _Crew:
    """A pool sends a new copy with each job, and each would otherwise load its own kernels."""
    return _Crew(workers, cache)


def _end_workers(idle: queue.LifoQueue[Worker], owner: int) -> None:
    """Each starts again if it is needed."""
    if os.getpid() != owner:
        return
    taken = []
    with contextlib.suppress(queue.Empty):
        while True:
            taken.append(idle.get_nowait())
    try:
        for worker in taken:
            worker.close()
    finally:
        for worker in reversed(taken):
            idle.put(worker)


_EVERY_GRADER: "weakref.WeakSet[Grader]" = weakref.WeakSet()


def _after_fork() -> None:
    """The parent's threads are not here, and its servers are not ours."""
    _crew_of_copies.cache_clear()
    for grader in list(_EVERY_GRADER):
        grader._use(_Crew(grader.workers, grader.cache))


os.register_at_fork(after_in_child=_after_fork)


def _folder(project: str | os.PathLike[str]) -> Path:
    if not isinstance(project, str | os.PathLike):
        raise BadInput("project must be a folder. Give a reply as completion=, or files as files=")
    # Unlike Path.is_dir, this takes a source passed by mistake for no folder, however long it is.
    if not os.path.isdir(project):  # noqa: PTH112
        raise BadInput(
            f"{os.fspath(project)[:200]!r} is not a folder. "
            "Give the one that holds parts/, "
            "a part's text as source=, or a model's reply as completion="
        )
    return Path(project).resolve()
