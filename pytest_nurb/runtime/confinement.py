"""Keeping a build to its own folder: with Landlock and seccomp on Linux, and Seatbelt on macOS."""

import contextlib
import os
import resource
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import psutil

from pytest_nurb import processes
from pytest_nurb.files import installed_copies
from pytest_nurb.runtime import landlock, seatbelt, seccomp, ulimits
from pytest_nurb.runtime.protocol import MB, Limits

_SYSTEM = (
    *("/bin", "/lib", "/lib64", "/nix/store", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/share"),
    *("/usr/local/lib", "/usr/local/share", "/etc/fonts", "/etc/ld.so.cache", "/etc/localtime"),
    *("/dev/urandom", "/proc/self", "/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu"),
    "/proc/stat",  # which cores are idle
    *("/opt/homebrew/Cellar", "/opt/local/lib"),  # what Homebrew's and MacPorts' Pythons link to
)


def mechanism() -> str | None:
    """What confines builds on this machine, in words for people."""
    if abi := landlock.version():
        return f"Landlock (ABI {abi})"
    return "the macOS sandbox" if seatbelt.available() and _seatbelt_holds() else None


def _seatbelt_holds() -> bool:
    trial = "from pytest_nurb.runtime import seatbelt; seatbelt.confine([], [])"
    return not subprocess.run([sys.executable, "-P", "-c", trial], capture_output=True).returncode


def confine(folder: Path, limits: Limits, data: int) -> None:
    """This process, for good, as far as the machine can. `data` is the memory that it holds."""
    os.chdir(folder)
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = str(folder)
    ulimits.limit_to(resource.RLIMIT_FSIZE, limits.file_bytes)
    if sys.platform == "linux":
        # Refuses one huge allocation at once, which the watch would see only after the fact.
        ulimits.limit_to(resource.RLIMIT_DATA, data + limits.memory_bytes + 256 * MB)
    landlock.confine(readable(), [folder, Path(os.devnull)])
    with contextlib.suppress(OSError):  # it cannot be had inside another sandbox
        seatbelt.confine(readable(), [folder, Path(os.devnull)])
    seccomp.forbid_sockets()


@cache
def readable() -> list[Path]:
    python = [Path(sys.prefix), Path(sys.base_prefix, "lib"), Path(sys.executable).resolve()]
    prefixes = map(Path, ("/usr", "/usr/local", sys.base_prefix))
    ours = [Path(__file__).parents[1], *(c for each in prefixes for c in installed_copies(each))]
    return landlock.without([*python, *map(Path, _SYSTEM)], [path.resolve() for path in ours])


def end_strays(folder: str) -> None:
    """Kill what a build left running, where that is no longer among its server's descendants.

    Such a process is known by the build's folder, which it inherits as its own and as its HOME.
    """

    def is_stray(process: psutil.Process) -> bool:
        # Both, because macOS hides the environment of Apple's own programs.
        for place in (process.cwd, lambda: process.environ().get("HOME", "")):
            with contextlib.suppress(*processes.UNREADABLE):
                if Path(place()).is_relative_to(folder):
                    return True
        return False

    processes.end_all(is_stray)
