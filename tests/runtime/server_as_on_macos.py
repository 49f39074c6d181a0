"""A server with no CAD kernel, on a system that behaves as macOS and its psutil are said to."""

import os

import psutil

from pytest_nurb import processes
from pytest_nurb.runtime import forkserver, landlock, seatbelt, seccomp

CONFINED_TO = []


def run(code):
    exec(code, {"CONFINED_TO": CONFINED_TO})
    return b"done"


def status(process, real=psutil.Process.status):
    return found if (found := real(process)) in ("stopped", "zombie") else psutil.STATUS_RUNNING


def unreadable(_):
    raise SystemError("<built-in function proc_environ> returned a result with an exception set")


def confine(readable, writable):
    if "nested" in os.getcwd():  # noqa: PTH109
        raise OSError("macOS's sandbox: Operation not permitted")
    CONFINED_TO.extend(map(str, writable))


def main():
    processes.adopt_orphans = lambda: False
    processes.die_with_parent = lambda: None
    psutil.Process.status = status
    psutil.Process.environ = psutil.Process.cmdline = unreadable
    landlock.version = lambda: 0
    seccomp._install = lambda *_: None
    seatbelt.confine = confine
    forkserver.serve([run], lambda: None)
