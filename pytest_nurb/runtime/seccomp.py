"""Filters on this process's system calls. Each lasts for good, and needs Linux."""

import ctypes
import errno
import platform
import signal
import struct
import sys
from collections.abc import Sequence
from typing import NamedTuple

_PR_SET_NO_NEW_PRIVS, _SET_MODE_FILTER, _NEW_LISTENER = 38, 1, 8
_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_ALLOW, _HOLD, _FAIL_WITH = 0x7FFF0000, 0x7FC00000, 0x00050000
_NUMBER, _ARCHITECTURE, _ARGUMENTS = 0, 4, 16
_X32 = 0x40000000
_RLIMIT_CPU, _RLIMIT_RTTIME, _F_SETSIG = 0, 15, 10
_MACHINES = ("x86_64", "aarch64")
# On each of those machines.
_AUDIT_CODES = (0xC000003E, 0xC00000B7)
_CALLS = {
    "clone": (56, 220),
    "clone3": (435, 435),
    "fcntl": (72, 25),
    "io_uring_setup": (425, 425),
    "kill": (62, 129),
    "mq_notify": (244, 184),
    "pidfd_send_signal": (424, 424),
    "prlimit64": (302, 261),
    "ptrace": (101, 117),
    "rt_sigqueueinfo": (129, 138),
    "rt_tgsigqueueinfo": (297, 240),
    "seccomp": (317, 277),
    "setrlimit": (160, 164),
    "socket": (41, 198),
    "tgkill": (234, 131),
    "timer_create": (222, 107),
    "tkill": (200, 130),
}
_SIGNALLING = (
    *("kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo", "pidfd_send_signal"),
    *("timer_create", "mq_notify", "ptrace"),
)


class _Rule(NamedTuple):
    call: str
    action: int
    argument: int = 0
    mask: int = 0
    value: int = 0
    """The rule holds if the argument, under the mask, has this value. By default it always does."""


def forbid_sockets() -> None:
    """Landlock covers TCP, but not UDP or local sockets."""
    _install([_Rule(call, _FAIL_WITH | errno.EACCES) for call in ("socket", "io_uring_setup")])


def hold_signals() -> int | None:
    """Hold up each call that sends a signal or has one sent, in descendants too.

    Gives a file that is readable while one is held, or None if the kernel cannot do this.
    """
    rules = [_Rule(call, _HOLD) for call in _SIGNALLING]
    for limit in (_RLIMIT_CPU, _RLIMIT_RTTIME):
        rules += [_Rule("setrlimit", _HOLD, 0, 0xFF, limit)]
        rules += [_Rule("prlimit64", _HOLD, 1, 0xFF, limit)]
    rules += [
        _Rule("fcntl", _HOLD, 1, 0xFFFF, _F_SETSIG),
        # A child can be made to send its parent any signal when it ends.
        *(_Rule("clone", _ALLOW, 0, 0xFF, usual) for usual in (0, signal.SIGCHLD)),
        _Rule("clone", _HOLD),
        _Rule("clone3", _FAIL_WITH | errno.ENOSYS),  # libc then uses the one that can be read
    ]
    return _install(rules, _NEW_LISTENER)


def _install(rules: Sequence[_Rule], flags: int = 0) -> int | None:
    if sys.platform != "linux" or platform.machine() not in _MACHINES:
        return None
    machine = _MACHINES.index(platform.machine())
    # A jump's two numbers say how many steps to skip if it holds, and if it does not.
    steps = [
        (_LOAD, 0, 0, _ARCHITECTURE),
        (_IF_EQUAL, 0, 2, _AUDIT_CODES[machine]),
        (_LOAD, 0, 0, _NUMBER),
        (_IF_AT_LEAST, 0, 1, _X32),
        (_RETURN, 0, 0, _FAIL_WITH | errno.EACCES),
    ]
    for rule in rules:
        steps += [
            (_LOAD, 0, 0, _NUMBER),
            (_IF_EQUAL, 0, 4, _CALLS[rule.call][machine]),
            (_LOAD, 0, 0, _ARGUMENTS + 8 * rule.argument),
            (_AND, 0, 0, rule.mask),
            (_IF_EQUAL, 0, 1, rule.value),
            (_RETURN, 0, 0, rule.action),
        ]
    steps.append((_RETURN, 0, 0, _ALLOW))
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    libc = ctypes.CDLL(None)
    libc.prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    call = map(ctypes.c_long, (_CALLS["seccomp"][machine], _SET_MODE_FILTER, flags))
    return result if (result := int(libc.syscall(*call, program))) >= 0 else None
