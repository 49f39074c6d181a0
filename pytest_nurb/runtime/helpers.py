"""Sharing a job's items with forks of its process, each of which waits for an idle core."""

import contextlib
import fcntl
import os
import signal
import struct
import tempfile
import termios
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import IO, NoReturn, TypeVar

import psutil

from pytest_nurb import processes
from pytest_nurb.runtime.machine import wait_for_idle_core

Item = TypeVar("Item")

_INDEX, _INDEX_AND_SIZE = struct.Struct("H"), struct.Struct("HQ")
# As many as any pipe holds. The rest are not shared.
_MOST_SHARED = 256
_LOOK_AGAIN_S = 1


def side_by_side(
    work: Callable[[Item], bytes], items: Sequence[Item], helpers: int
) -> Generator[bytes, None, None]:
    """Each item's result, in order. The first is made here, and closing this ends the helpers.

    What a helper fails to do is done here too, so that any failure is the job's own.
    """
    helpers = min(helpers, len(items) - 1)
    if helpers <= 0 or psutil.Process().num_threads() > 1:  # a fork of which could deadlock
        yield from map(work, items)
        return
    queue, entrance = os.pipe()
    os.write(entrance, b"".join(map(_INDEX.pack, range(1, min(len(items), _MOST_SHARED)))))
    os.close(entrance)
    running, files = [], []
    with contextlib.ExitStack() as opened:
        try:
            with contextlib.suppress(OSError):  # no more processes or files are allowed
                for turn in range(1, helpers + 1):  # the first turn is for a thread of the host
                    # It has no name, so a job that is killed leaves nothing behind.
                    files.append(opened.enter_context(tempfile.TemporaryFile()))
                    if (pid := os.fork()) == 0:
                        _help(work, items, queue, files[-1], turn)
                    running.append(pid)
            yield work(items[0])
            done = {index: work(items[index]) for index in _taken(queue)}
            while running:
                _reap(running.pop())
            for file in files:
                done.update(_results(file))
            for index in range(1, len(items)):
                yield done[index] if index in done else work(items[index])
        finally:
            for pid in running:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
                _reap(pid)
            os.close(queue)


def _help(
    work: Callable[[Item], bytes], items: Sequence[Item], queue: int, file: IO[bytes], turn: int
) -> NoReturn:
    try:
        processes.die_with_parent()
        while wait_for_idle_core(lambda: _is_empty(queue), turn):
            started = time.monotonic()
            for index in _taken(queue):
                result = work(items[index])
                file.write(_INDEX_AND_SIZE.pack(index, len(result)) + result)
                file.flush()
                if time.monotonic() - started > _LOOK_AGAIN_S:
                    break
    finally:
        os._exit(0)


def _results(file: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """The whole ones. Its helper may have been ended as it wrote."""
    file.seek(0)
    while len(head := file.read(_INDEX_AND_SIZE.size)) == _INDEX_AND_SIZE.size:
        index, size = _INDEX_AND_SIZE.unpack(head)
        if len(result := file.read(size)) == size:
            yield index, result


def _taken(queue: int) -> Iterator[int]:
    while taken := os.read(queue, _INDEX.size):
        yield _INDEX.unpack(taken)[0]


def _is_empty(queue: int) -> bool:
    return fcntl.ioctl(queue, termios.FIONREAD, bytes(4)) == bytes(4)


def _reap(pid: int) -> None:
    with contextlib.suppress(ChildProcessError):
        os.waitpid(pid, 0)
