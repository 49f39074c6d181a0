"""Removing from the cache what killed installs left, and environments that were replaced.

A process that uses an environment holds a shared lock on a file beside it. The kernel releases that
however the process ends.
"""

import contextlib
import fcntl
import os
import time
from pathlib import Path

import psutil
from filelock import FileLock

from pytest_nurb.files import remove
from pytest_nurb.processes import UNREADABLE

# Another release on this machine may want its own runtime, so one goes only when none has asked.
UNUSED_DAYS = 14
_DAY_S = 24 * 3600
_held: dict[Path, int] = {}


def mark_in_use(environment: Path) -> None:
    """Until this process ends."""
    if environment not in _held:
        _held[environment] = os.open(_marker(environment), os.O_RDONLY | os.O_CREAT, 0o666)
        fcntl.flock(_held[environment], fcntl.LOCK_SH)
    with contextlib.suppress(OSError):  # another user's, in a cache that they share
        os.utime(_marker(environment))


def remove_unused(home: Path, keep: Path | None) -> None:
    """Call it with the lock of `home`. What cannot be removed now is left for the next time."""
    _remove_environments(home, keep)
    for other in home.parent.glob("runtime-*"):
        # A home whose lock is taken is being installed into. That `Timeout` is an `OSError`.
        with contextlib.suppress(OSError):
            if other != home and not other.is_symlink():
                _clean_other(other)
    for scratch in home.parent.glob("finding-*"):
        with contextlib.suppress(OSError):
            if _days_unused([scratch]) > 1:
                remove(scratch)


def _clean_other(home: Path) -> None:
    if not (environments := _environments(home)):
        return
    record = home / "current"
    forgotten = _days_unused([*environments, *home.glob("env-*.used")]) > UNUSED_DAYS
    if not forgotten and len(environments) == 1 and record.exists():
        return
    with FileLock(home / "lock", blocking=False):
        wanted = record.exists() and not forgotten
        name = record.read_text("utf-8", "replace").partition(" ")[0] if wanted else None
        _remove_environments(home, home / name if name else None)
        # The wheel of another nurb stays: it is small, and stored runs are graded again with it.
        if forgotten and not _environments(home) and not (home / "source").exists():
            remove(home)


def _remove_environments(home: Path, keep: Path | None) -> None:
    for environment in _environments(home):
        if environment == keep:
            continue
        with contextlib.suppress(OSError), _marker(environment).open("a") as marker:
            fcntl.flock(marker, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if not _has_a_process(environment):
                remove(environment)
                _marker(environment).unlink()


def _has_a_process(environment: Path) -> bool:
    """Such as a `nurb dev` that a person started, which holds no lock."""
    for process in psutil.process_iter():
        with contextlib.suppress(*UNREADABLE):
            if any(word.startswith(f"{environment}/") for word in process.cmdline()[:2]):
                return True
    return False


def _environments(home: Path) -> list[Path]:
    return [path for path in home.glob("env-*") if path.is_dir() and not path.is_symlink()]


def _marker(environment: Path) -> Path:
    return environment.with_name(f"{environment.name}.used")


def _days_unused(paths: list[Path]) -> float:
    return (time.time() - max(path.stat().st_mtime for path in paths)) / _DAY_S
