"""Ending every process that a child started, and telling when processes are short of memory."""

import contextlib
import ctypes
import mmap
import os
import re
import signal
import sys
from pathlib import Path

import psutil

_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36
_PIECE = 64 * 1024 * 1024


def adopt_orphans() -> None:
    """Make daemonised descendants this process's children instead of init's. Linux only."""
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)


def die_with_parent() -> None:
    _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def descendants() -> list[psutil.Process]:
    """psutil reads every process on the machine for this, which costs a tenth of a small grade."""
    if not Path(f"/proc/self/task/{os.getpid()}/children").exists():
        return psutil.Process().children(recursive=True)
    found, parents = [], [os.getpid()]
    while parents:
        with contextlib.suppress(OSError):
            for thread in Path(f"/proc/{parents.pop()}/task").iterdir():
                with contextlib.suppress(OSError):
                    for child in map(int, (thread / "children").read_bytes().split()):
                        with contextlib.suppress(psutil.Error):
                            found.append(psutil.Process(child))
                            parents.append(child)
    return found


def end_descendants(group: int) -> None:
    """Kill and reap everything below this process. `group` is its child's process group."""
    while True:
        below = descendants()
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(group, signal.SIGKILL)
        if not below:
            return
        for process in below:
            with contextlib.suppress(psutil.Error):
                process.kill()
        for process in below:
            with contextlib.suppress(ChildProcessError):
                os.waitpid(process.pid, 0)


def end_marked(variable: str, value: str) -> None:
    """Kill the processes that inherited this variable, wherever they have been adopted."""
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error, OSError):
            if process.environ().get(variable) == value:
                process.kill()


def require_memory(size: int = 4 * _PIECE) -> None:
    """Raises `MemoryError` unless this process may have so many more bytes. It touches none."""
    with contextlib.ExitStack() as held:
        try:
            for _ in range(0, size, _PIECE):
                held.enter_context(mmap.mmap(-1, _PIECE, flags=mmap.MAP_PRIVATE))
        except OSError as error:
            raise MemoryError(error.strerror) from error


def oom_kills() -> int:
    """How many processes the kernel has killed for want of memory. Only Linux says."""
    try:
        return sum(map(int, re.findall(rb"(?m)^oom_kill (\d+)", Path("/proc/vmstat").read_bytes())))
    except OSError:
        return 0


def signal_name(number: int) -> str:
    return next((known.name for known in signal.Signals if known == number), f"signal {number}")


def _prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value), 0, 0, 0)
