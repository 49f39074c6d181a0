"""The cores and memory that this process may use, and whether a core is idle."""

import contextlib
import math
import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil

_OWN_GROUPS, _GROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")
# Systems count a core's time in hundredths of a second.
_LOOK_S = 0.03
_IDLE_PERCENT = 70


def usable_cores() -> int:
    """Within this process's affinity and its container's quota."""
    shares = [*_numbers("", "cpu.max"), *_numbers("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us")]
    return max(1, min([len(_allowed_cores()), *(math.ceil(a / b) for a, b in shares)]))


def usable_memory() -> int:
    """The bytes that are free, or its container's limit if that is less."""
    limits = [*_numbers("", "memory.max"), *_numbers("memory", "memory.limit_in_bytes")]
    return min([psutil.virtual_memory().available, *(limit for (limit,) in limits)])


def wait_for_idle_core(needless: Callable[[], bool], turn: int = 0) -> bool:
    """False if it becomes `needless` first. Those who wait in turn do not all take one core."""
    until = time.monotonic() + turn * _LOOK_S
    while not needless():
        if time.monotonic() < until:
            time.sleep(_LOOK_S / 4)
        elif _idle_percent() >= _IDLE_PERCENT:
            return not needless()
        else:
            until = time.monotonic() + turn * _LOOK_S
    return False


def _idle_percent() -> float:
    before = psutil.cpu_times(percpu=True)
    started = time.monotonic()
    time.sleep(_LOOK_S)
    after, allowed = psutil.cpu_times(percpu=True), _allowed_cores()
    idle = sum(after[core].idle - before[core].idle for core in allowed if core < len(after))
    return 100 * idle / (time.monotonic() - started)


def _allowed_cores() -> set[int]:
    return os.sched_getaffinity(0) if sys.platform == "linux" else set(range(os.cpu_count() or 1))


def _numbers(controller: str, *names: str) -> Iterator[list[int]]:
    """What these files hold, in each control group above this process that sets a limit there."""
    for folder in _groups(controller):
        with contextlib.suppress(OSError, ValueError):  # no limit is written "max"
            numbers = [int(word) for name in names for word in (folder / name).read_bytes().split()]
            if min(numbers) > 0:
                yield numbers


def _groups(controller: str) -> Iterator[Path]:
    """Version 2 names no controller. A container may see its own group as the root."""
    with contextlib.suppress(OSError):
        for line in _OWN_GROUPS.read_text("utf-8", "replace").splitlines():
            _, controllers, name = line.split(":", 2)
            if controller in controllers.split(","):
                own = Path(name.lstrip("/"))
                yield from (_GROUPS / controller / each for each in (own, *own.parents))
