"""Confining this process with Linux's Landlock: files, TCP and signals."""

import ctypes
import os
import struct
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_PR_SET_NO_NEW_PRIVS = 38
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR, _TRUNCATE = 1, 1 << 1, 1 << 2, 1 << 3, 1 << 14
_MAKE_DEVICES = 1 << 6 | 1 << 11
_FILE_RIGHTS = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
_TCP = _SIGNALS_AND_ABSTRACT_SOCKETS = 0b11


def version() -> int:
    """Landlock's ABI version, or 0 where there is none."""
    return max(0, _syscall(_CREATE_RULESET, None, 0, 1)) if sys.platform == "linux" else 0


def confine(readable: Iterable[Path], writable: Iterable[Path]) -> None:
    """Give up everything else, for good. Does what the kernel supports, which may be nothing."""
    if not (abi := version()):
        return
    every_right = (1 << {1: 13, 2: 14}.get(abi, 15)) - 1
    scopes = _SIGNALS_AND_ABSTRACT_SOCKETS if abi >= 6 else 0
    attributes = struct.pack("QQQ", every_right, _TCP if abi >= 4 else 0, scopes)
    ruleset = _checked(_syscall(_CREATE_RULESET, attributes, len(attributes), 0))
    grants = [(path, _EXECUTE | _READ_FILE | _READ_DIR) for path in readable]
    grants += [(path, every_right & ~_MAKE_DEVICES) for path in writable]
    for path, rights in grants:
        if path.exists():
            handle = os.open(path, os.O_PATH)
            rule = struct.pack("=Qi", rights if path.is_dir() else rights & _FILE_RIGHTS, handle)
            _checked(_syscall(_ADD_RULE, ruleset, 1, rule, 0))
            os.close(handle)
    _checked(ctypes.CDLL(None, use_errno=True).prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
    _checked(_syscall(_RESTRICT_SELF, ruleset, 0))
    os.close(ruleset)


def without(paths: Iterable[Path], secrets: Sequence[Path]) -> list[Path]:
    """Landlock can only grant, so a folder that holds a secret is granted entry by entry."""
    granted = []
    for path in paths:
        if not any(secret.is_relative_to(path.resolve()) for secret in secrets):
            granted.append(path)
        elif path.resolve() not in secrets:
            granted += without((p for p in path.iterdir() if not p.is_symlink()), secrets)
    return granted


def _syscall(*arguments: int | bytes | None) -> int:
    widened = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    return int(ctypes.CDLL(None, use_errno=True).syscall(*widened))


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), f"Landlock: {os.strerror(ctypes.get_errno())}")
    return result
