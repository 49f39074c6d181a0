"""The CPU time and memory of each command's own work, on a small input and a large one."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tabulate import tabulate

from benchmarks.commands import inputs
from benchmarks.commands.inputs import PASSES, WRITES_NOTHING
from pytest_nurb.runs.layout import Key
from pytest_nurb.runs.shards import Shard

_SMALL = 10


class Case(NamedTuple):
    name: str
    command: str
    """`{top}` is the last seed, and `{fifth}` a fifth of the size. What it writes goes to `out`."""
    reads: tuple[str, ...] = ()
    statuses: tuple[int, ...] = (0,)
    before: str | None = None
    """A command that is not timed."""
    most: int | None = None
    """A limit on its large input."""


_CLIP = "--task=cable_clip --seeds=0-{top} --trials=1"
_EMPTY = f"pytest {' '.join(WRITES_NOTHING)} {_CLIP} --out=out -q --tb=no"
_BATCH = "pytest-nurb batch batch/manifest.json --out out --workers 1"
_REGRADE = "pytest-nurb regrade out --workers 1"
_FIXED = [
    Case("--help", "pytest-nurb --help"),
    Case("list", "pytest-nurb list"),
    Case("inspect", "pytest-nurb inspect leg_cup --seed 7"),
    Case("inspect hard", "pytest-nurb inspect spur_gear --seed 7"),
    Case("inspect composite", "pytest-nurb inspect composite --seed 7 --level 5"),
    Case("new", "pytest-nurb new leg_cup out --seed 7"),
    Case("doctor", "pytest-nurb doctor"),
]
_GROWING = [
    Case("collect", f"pytest --harness=reference {_CLIP} --collect-only -q"),
    Case("plan", f"pytest --harness=reference {_CLIP} --plan"),
    Case(
        "plan composite",
        "pytest --harness=reference --task=composite --seeds=1-{fifth} --trials=1 --plan",
    ),
    Case("100 trials", _EMPTY, statuses=(1,), most=100),
    Case("resume", f"pytest --harness=reference {_CLIP} --out=passed -q", ("passed",)),
    Case("merge", "pytest-nurb merge shard_1 shard_2 --out out", ("shard_1", "shard_2")),
    Case("submit", "pytest-nurb submit passed --out out", ("passed",)),
    Case(
        "validate",
        "pytest-nurb validate out --any-harness --workers 1",
        ("empty",),
        before="pytest-nurb submit empty --out out",
    ),
    Case("import", "pytest-nurb import published --out out --workers 1", ("published",)),
    Case("archive", "pytest-nurb export archive passed --out out/a.tar.gz", ("passed",)),
    Case(
        "dataset",
        "pytest-nurb export dataset alike --no-corruptions --license MIT --out out --workers 1",
        ("alike",),
    ),
    Case("batch", _BATCH, ("batch",)),
    Case("regrade", _REGRADE, ("empty",), before="cp -R empty out"),
]


def _makers(size: int) -> dict[str, Callable[[Path], None]]:
    seeds = [Key("cable_clip", seed, 1) for seed in range(size)]
    trials = [Key("cable_clip", 13, number + 1) for number in range(size)]
    run = partial(inputs.copied_run, agent=PASSES, keys=seeds, shard=None)
    return {
        "passed": run,
        "shard_1": partial(run, shard=Shard(1, 2)),
        "shard_2": partial(run, shard=Shard(2, 2)),
        "alike": partial(run, keys=trials),
        "empty": partial(run, agent=WRITES_NOTHING),
        "published": partial(inputs.published_run, size=size),
        "batch": partial(inputs.manifest, size=size),
    }


def _measure(case: Case, size: int, work: Path, programs: Path) -> list[str]:
    """CPU seconds, with every process that it waited for, and the megabytes of the largest."""
    (folder := work / str(size)).mkdir(parents=True, exist_ok=True)
    for name in (name for name in case.reads if not (folder / name).exists()):
        _makers(size)[name](folder / name)
    shutil.rmtree(folder / "out", ignore_errors=True)
    environment = os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    for command in filter(None, (case.before, case.command)):
        words = command.format(top=size - 1, fifth=size // 5).split()
        with (log := folder / "log.txt").open("w") as output:
            child = subprocess.Popen(
                words, cwd=folder, env=environment, stdout=output, stderr=output
            )
            _, status, used = os.wait4(child.pid, 0)
        if os.waitstatus_to_exitcode(status) not in case.statuses:
            print(f"{' '.join(words)} failed:\n{log.read_text()[-500:]}", file=sys.stderr)
            return ["failed", ""]
    return [f"{used.ru_utime + used.ru_stime:.1f}", f"{used.ru_maxrss / 1e3:.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="the names of some cases")
    parser.add_argument("--size", type=int, default=10_000, help="of the large input")
    parser.add_argument("--keep", type=Path, help="a folder in which inputs stay for the next run")
    parser.add_argument(
        "--bin", type=Path, default=Path(sys.executable).parent, help="another install's programs"
    )
    given = parser.parse_args()
    lines = []
    with tempfile.TemporaryDirectory() as scratch:
        measure = partial(
            _measure, work=(given.keep or Path(scratch)).resolve(), programs=given.bin
        )
        for case in (*_FIXED, *_GROWING):
            if case.name in given.only or not given.only:
                large = measure(case, case.most or given.size) if case in _GROWING else []
                lines.append([case.name, measure(case, _SMALL)[0], *large])
                print(*lines[-1], file=sys.stderr)
    headers = ("command", f"CPU seconds, {_SMALL}", f"CPU seconds, {given.size}", "MB")
    print(tabulate(lines, headers, disable_numparse=True))


if __name__ == "__main__":
    main()
