"""Usage: as_macos.py -P -m MODULE ARGUMENTS. Runs a module with psutil as it behaves on macOS.

Nothing adopts orphans there, and every process is reported as running. With PSUTIL_FAULT=hidden no
process shows its variables, as Apple's own do not. With `raises`, reading them or a command line
raises SystemError.
"""

import os
import runpy
import sys

import psutil

from pytest_nurb import processes


def fail(process):
    raise SystemError("<built-in function proc_environ> returned a result with an exception set")


def adopted_by_launchd(process, ppid=psutil.Process.ppid):
    """A test may itself run below something that adopts orphans."""
    return 1 if ppid(process) in ANCESTORS else ppid(process)


ANCESTORS = {parent.pid for parent in psutil.Process(os.getppid()).parents()}
processes.adopt_orphans = lambda: False
processes.descendants = lambda: psutil.Process().children(recursive=True)
psutil.Process.status = lambda _: psutil.STATUS_RUNNING
psutil.Process.environ = lambda _: {}
psutil.Process.ppid = adopted_by_launchd
if os.environ["PSUTIL_FAULT"] == "raises":
    psutil.Process.environ = psutil.Process.cmdline = fail
del sys.argv[:3]
runpy.run_module(sys.argv[0], run_name="__main__")
