"""How much of one grade is done side by side. That moves when steps run, and no result."""

import contextlib
import threading
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

from pytest_nurb.runtime.machine import usable_cores, usable_memory, wait_for_idle_core
from pytest_nurb.runtime.protocol import MB
from pytest_nurb.runtime.server import Server

T = TypeVar("T")

WORKER_BYTES = 1536 * MB
_MOST_HELPERS = 3
# A quicker step is over before a helper has been forked and has found a core.
_WORTH_HELP_S = 0.25
_at_work: set[object] = set()


class Pace:
    """A worker's memory of how long each kind of step took."""

    def __init__(self) -> None:
        self._seconds: dict[str, float] = {}

    @contextlib.contextmanager
    def helpers(self, kind: str) -> Iterator[int]:
        """Around a step: how many more cores it may use, if they are idle."""
        expected = self._seconds.get(kind)
        _at_work.add(self)
        started = time.monotonic()
        try:
            yield _spare_cores() if expected is None or expected >= _WORTH_HELP_S else 0
        finally:
            _at_work.discard(self)
        # One quick step, such as a part that fails at once, says little of the next.
        self._seconds[kind] = max(time.monotonic() - started, (expected or 0) / 2)


def _spare_cores() -> int:
    if (spare := min(usable_cores() - len(_at_work), _MOST_HELPERS)) <= 0:
        return 0
    return max(0, min(spare, usable_memory() // WORKER_BYTES - len(_at_work)))


class Step(Generic[T]):
    """Work that is done once: ahead of time, or else when its result is asked for."""

    def __init__(self, work: Callable[[], T]) -> None:
        self._work = work
        self._done: Future[T] = Future()

    def run(self) -> None:
        if not self._done.done():
            try:
                self._done.set_result(self._work())
            except Exception as error:  # raised where the result is asked for
                self._done.set_exception(error)

    def result(self) -> T:
        self.run()
        return self._done.result()


@contextlib.contextmanager
def meanwhile(steps: Sequence[Callable[[], object]], servers: Collection[Server]) -> Iterator[None]:
    """Begin these in order while the block runs, each if a core is idle. It waits for that one.

    An exception, such as Ctrl-C, cuts short its job on any of these servers.
    """
    over, ended = threading.Event(), threading.Event()

    def run() -> None:
        try:
            for step in steps:
                if wait_for_idle_core(over.is_set):
                    step()
        finally:
            ended.set()  # a `join` that was once interrupted does not wait again

    threading.Thread(target=run, name="nurb-meanwhile").start()
    try:
        yield
        over.set()
        ended.wait()
    except BaseException:
        over.set()
        with contextlib.ExitStack() as interrupted:
            for server in servers:
                interrupted.enter_context(server.interrupted())
            ended.wait()
        raise
