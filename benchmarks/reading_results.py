"""The time of each command that reads results, on real runs. Linux only."""

import contextlib
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import typer
from tabulate import tabulate

from pytest_nurb.processes import adopt_orphans

# With an empty cache of parts, but the runtime that is installed.
_PROGRAM = """
import pathlib, pytest_nurb.cli, sys
if sys.argv[1] in ("site", "view"):
    import pytest_nurb.site.cache
    pytest_nurb.site.cache.cache_folder = pathlib.Path.cwd
pytest_nurb.cli.app()
"""
_RACE = "race --harness claude --model opus --model sonnet --max-cost 100 --plan"


def main(runs: Path, python: Path = Path(sys.executable), view: bool = True) -> None:
    """`runs` holds two runs or more. `python` may be that of another checkout."""
    adopt_orphans()
    lines = _timings(runs.resolve(), [str(python.absolute()), "-c", _PROGRAM], view)
    print(tabulate(lines, ("command", "seconds", "CPU seconds"), "github", floatfmt=".1f"))


def _timings(runs: Path, program: list[str], view: bool) -> Iterator[tuple[str, float, float]]:
    a, b, *_ = sorted(str(each.parent) for each in runs.glob("*/results.jsonl"))
    site = ["site", str(runs), "--out", "pages"]
    commands = {
        "report": ["report", str(runs)],
        "compare": ["compare", a, b],
        "race --plan": _RACE.split(),
        "site, the first time": site,
        "site, again": site,
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, arguments in commands.items():
            started, used = time.perf_counter(), _cpu_s()
            subprocess.run([*program, *arguments], cwd=folder, capture_output=True, check=True)
            yield name, time.perf_counter() - started, _cpu_s() - used
    if view:
        yield "view, the first time, until it serves", *_until_served(runs, program)


def _until_served(runs: Path, program: list[str]) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        started, used = time.perf_counter(), _cpu_s()
        command = [*program, "view", str(runs), "--port", "0"]
        out, quiet = subprocess.PIPE, subprocess.DEVNULL
        with subprocess.Popen(command, cwd=folder, stdout=out, stderr=quiet) as server:
            if not (server.stdout and server.stdout.readline()):
                raise SystemExit("view failed")
            seconds = time.perf_counter() - started
            server.terminate()
        return seconds, _cpu_s() - used


def _cpu_s() -> float:
    """Of every process that has ended, orphans included."""
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


if __name__ == "__main__":
    typer.run(main)
