"""The limits that this process inherited, such as those of `ulimit`."""

import errno
import os
import resource
import traceback

from pytest_nurb.runtime.protocol import Limits, Shortage

_KB = 1024
# Each one's option, and the bytes in the unit that bash gives it in.
_OPTIONS = {
    resource.RLIMIT_DATA: ("-d", _KB),
    resource.RLIMIT_FSIZE: ("-f", _KB),
    resource.RLIMIT_CPU: ("-t", 1),
    resource.RLIMIT_AS: ("-v", _KB),
    resource.RLIMIT_NOFILE: ("-n", 1),
    resource.RLIMIT_NPROC: ("-u", 1),
}
# These two are never unlimited. macOS starts a shell with the first.
_USUAL = {resource.RLIMIT_NOFILE: 256, resource.RLIMIT_NPROC: 1024}
_SHORTAGES: dict[int | None, Shortage] = {
    errno.EFBIG: "file size",
    errno.EMFILE: "open files",
    errno.ENFILE: "open files",
    errno.EAGAIN: "processes",
}


def limit_to(which: int, most: int) -> None:
    """For good. A hard limit that is already lower stays."""
    if (hard := resource.getrlimit(which)[1]) != resource.RLIM_INFINITY:
        most = min(most, hard)
    resource.setrlimit(which, (most, most))


def allows_file(size: int) -> bool:
    soft = resource.getrlimit(resource.RLIMIT_FSIZE)[0]
    return soft == resource.RLIM_INFINITY or soft >= size


def shortage(error: BaseException) -> Shortage | None:
    """What an exception, or the one behind it, says that there was too little of."""
    for each in filter(None, (error, error.__context__)):
        if isinstance(each, OSError) and type(each.errno) is int and each.errno in _SHORTAGES:
            return _SHORTAGES[each.errno]
        frames = [frame for frame, _ in traceback.walk_tb(each.__traceback__)]
        # A thread that cannot start has no error number.
        if frames and frames[-1].f_code.co_qualname == "Thread.start":
            return "processes"
    return None


def check_allowance(short_of: Shortage, limits: Limits) -> bytes:
    """A job that fails unless it can have as much of this as a part may use."""
    if short_of == "file size":
        limit_to(resource.RLIMIT_FSIZE, limits.file_bytes)
        if not allows_file(limits.file_bytes):
            raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))
    elif short_of == "open files":
        for _ in range(limits.open_files):
            os.open(os.devnull, os.O_RDONLY)
    else:
        # Until they are reaped, they count even though they have ended.
        for _ in range(limits.processes - 1):
            if os.fork() == 0:
                os._exit(0)
    return b""


def in_force() -> str:
    """Those that are lower than usual, as `ulimit` takes them."""
    found = []
    for which, (option, unit) in _OPTIONS.items():
        soft = resource.getrlimit(which)[0]
        if soft != resource.RLIM_INFINITY and soft < _USUAL.get(which, 2**62):
            found.append(f"{option} {soft // unit}")
    return " ".join(found)


def hint() -> str:
    """For the end of an error that they may have caused."""
    limits = in_force()
    return f"\nThis runs under `ulimit {limits}`, which may be too low" if limits else ""
