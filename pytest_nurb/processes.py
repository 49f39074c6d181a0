"""Ending every process that a child started, and telling when processes are short of memory."""

import contextlib
import ctypes
import mmap
import os
import re
import signal
import sys
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

import psutil

UNREADABLE = (psutil.Error, OSError, SystemError)
"""What asking about a process can raise. The last is psutil's own fault, on macOS."""

_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36
_PIECE = 64 * 1024 * 1024


def adopt_orphans() -> bool:
    """Make daemonised descendants this process's children instead of init's. Only Linux can."""
    return _prctl(_PR_SET_CHILD_SUBREAPER, 1)


def die_with_parent() -> None:
    _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def descendants(spared: Collection[int] = ()) -> list[psutil.Process]:
    """All but the `spared` children, which have none of their own.

    psutil reads every process on the machine for this, which costs a tenth of a small grade.
    """
    if not Path(f"/proc/self/task/{os.getpid()}/children").exists():
        return [each for each in _children(psutil.Process()) if each.pid not in spared]
    found, parents = [], [os.getpid()]
    while parents:
        with contextlib.suppress(OSError):
            for thread in Path(f"/proc/{parents.pop()}/task").iterdir():
                with contextlib.suppress(OSError):
                    children = map(int, (thread / "children").read_bytes().split())
                    for child in (each for each in children if each not in spared):
                        with contextlib.suppress(*UNREADABLE):
                            found.append(psutil.Process(child))
                            parents.append(child)
    return found


def end_descendants(group: int, spared: Collection[int] = ()) -> None:
    """Kill and reap everything below this process. `group` is its child's process group."""
    while True:
        below = descendants(spared)
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(group, signal.SIGKILL)
        if not below:
            return
        for process in below:
            with contextlib.suppress(*UNREADABLE):
                process.kill()
        for process in below:
            with contextlib.suppress(ChildProcessError):
                os.waitpid(process.pid, 0)


class Family:
    """The descendants seen so far, for where nothing adopts one whose parent has ended."""

    def __init__(self) -> None:
        self._members: dict[int, psutil.Process] = {}

    def note(self, processes: Iterable[psutil.Process]) -> None:
        self._members |= {process.pid: process for process in processes}

    def end(self) -> None:
        end_all(self._includes)

    def _includes(self, process: psutil.Process) -> bool:
        if process == self._members.get(process.pid):
            return True
        # A session keeps the id of the process that began it, which no other can take meanwhile.
        leader = self._members.get(os.getsid(process.pid))
        return leader is not None and (leader.is_running() or not psutil.pid_exists(leader.pid))


def end_all(is_wanted: Callable[[psutil.Process], bool]) -> None:
    """Kill these processes wherever they have been adopted, and all that they started."""
    ended = {psutil.Process()}
    while True:
        found: set[psutil.Process] = set()
        for pid in psutil.pids():
            with contextlib.suppress(*UNREADABLE):
                if (process := psutil.Process(pid)) not in ended and is_wanted(process):
                    found.update([process, *_children(process)])
        if not (found := found - ended):
            return
        ended |= found
        for process in found:
            with contextlib.suppress(*UNREADABLE):
                process.kill()


def _children(process: psutil.Process) -> list[psutil.Process]:
    with contextlib.suppress(*UNREADABLE):
        return process.children(recursive=True)
    return []


def require_memory(size: int = 4 * _PIECE) -> None:
    """Raises `MemoryError` unless this process may have so many more bytes. It touches none."""
    with contextlib.ExitStack() as held:
        try:
            for _ in range(0, size, _PIECE):
                held.enter_context(mmap.mmap(-1, _PIECE, flags=mmap.MAP_PRIVATE))
        except OSError as error:
            raise MemoryError(error.strerror) from error


def own_memory(process: psutil.Process) -> int:
    """Without the libraries, whose pages come in as they are first used."""
    memory = process.memory_info()
    return int(memory.rss - getattr(memory, "shared", 0))


def oom_kills() -> int:
    """How many processes the kernel has killed for want of memory. Only Linux says."""
    try:
        return sum(map(int, re.findall(rb"(?m)^oom_kill (\d+)", Path("/proc/vmstat").read_bytes())))
    except OSError:
        return 0


def signal_name(number: int) -> str:
    return next((known.name for known in signal.Signals if known == number), f"signal {number}")


def _prctl(option: int, value: int) -> bool:
    on_linux = sys.platform == "linux"
    return on_linux and not ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value), 0, 0, 0)
