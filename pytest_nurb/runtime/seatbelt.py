"""Confining a process with macOS's sandbox. Of a profile's rules, the last that matches decides."""

import ctypes
import json
import sys
from collections.abc import Iterable
from pathlib import Path

SYSTEM = (
    *("/usr", "/bin", "/sbin", "/System/Library", "/System/Cryptexes", "/private/etc"),
    *("/System/Volumes/Preboot", "/Library/Apple", "/Library/Fonts", "/Library/Frameworks"),
    *("/Library/Developer", "/Library/Preferences", "/Library/Keychains"),
    *("/private/var/db/timezone", "/private/var/db/dyld", "/private/var/db/mds"),
    *("/private/var/select", "/private/var/db/xcode_select_link"),
)
_DEVICES = ("null", "zero", "random", "urandom", "dtracehelper", "autofs_nowait")
_SERVICES = (
    *("logd", "system.logger", "system.notification_center", "bsd.dirhelper", "fonts"),
    *("FontObjectsServer", "system.opendirectoryd.libinfo", "system.opendirectoryd.membership"),
)


def available() -> bool:
    return sys.platform == "darwin"


def confine(readable: Iterable[Path], writable: Iterable[Path]) -> None:
    """Give up the network and all other files, for good. Does nothing on another system."""
    if not available():
        return
    rules = [*basics(), *on_paths("allow file-read*", [*map(Path, SYSTEM), *readable])]
    rules += on_paths("allow file-read* file-write*", writable)
    error = ctypes.c_char_p()
    library = ctypes.CDLL("/usr/lib/libSystem.B.dylib")
    if library.sandbox_init("\n".join(rules).encode(), ctypes.c_uint64(0), ctypes.byref(error)):
        raise OSError(f"macOS's sandbox: {(error.value or b'').decode(errors='replace')}")


def basics() -> list[str]:
    """What any program needs. It can learn that a file exists, but not what is in it."""
    devices = " ".join(f'(literal "/dev/{name}")' for name in _DEVICES)
    return [
        "(version 1)",
        "(deny default)",
        "(allow process-exec process-fork)",
        "(allow signal process-info* (target same-sandbox))",
        "(allow sysctl-read)",
        '(deny sysctl-read (sysctl-name-prefix "kern.procargs"))',  # others' variables
        "(allow ipc-posix-sem ipc-posix-shm file-read-metadata)",
        '(allow file-read* (literal "/"))',
        f'(allow file-read* file-write-data file-ioctl {devices} (subpath "/dev/fd"))',
        services(_SERVICES),
    ]


def services(names: Iterable[str]) -> str:
    listed = " ".join(f'(global-name "com.apple.{name}")' for name in names)
    return f"(allow mach-lookup {listed})"


def on_paths(rule: str, paths: Iterable[Path]) -> list[str]:
    """The sandbox compares real paths. With none, there is no rule, for it would cover them all."""
    real = dict.fromkeys(str(path.resolve()) for path in paths)
    return [f"({rule} (subpath {json.dumps(path, ensure_ascii=False)}))" for path in real]
