"""How much memory grading takes. Linux only. Run it as `python -m benchmarks.memory COMMAND`."""

import contextlib
import itertools
import re
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import wait
from pathlib import Path
from statistics import median

import psutil
import typer
from tabulate import tabulate

from benchmarks.targets import Figure
from pytest_nurb.files import write_files
from pytest_nurb.grading.grader import Grader
from pytest_nurb.harness.core.supervisor import SESSION_VARIABLE
from pytest_nurb.processes import UNREADABLE
from pytest_nurb.task import Instance
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.discovery import find_task, select_tasks

_RUN_GB, _WORKER_GB = 4, 1.5
_LOOK_EVERY_S = 0.5
_PART = "```python\nfrom nurb import *\n\n@part\ndef shape():\n    return {}\n```"

app = typer.Typer(help=__doc__, add_completion=False)


@app.command()
def grades(count: int = typer.Option(10_000, min=10), hard: bool = True) -> None:
    """One worker grades a policy's replies to ever new prompts, and then the hard references."""
    me, peak, between = psutil.Process(), 0.0, list[list[float]]()

    def graded(grader: Grader, instance: Instance, reply: str | None) -> None:
        nonlocal peak
        files = instance.solution() if reply is None else None
        grading = grader.submit(instance, completion=reply, files=files)
        while not wait([grading], _LOOK_EVERY_S).done:
            peak = max(peak, _gigabytes(me)[0])
        grading.result()

    with Grader() as grader:
        replies = _replies()
        for tenth in range(1, 11):
            between.append([])
            for number, (instance, reply) in enumerate(itertools.islice(replies, count // 10)):
                graded(grader, instance, reply)
                if number % 13 == 0:
                    peak = max(peak, _gigabytes(me)[0])
                    between[-1].append(_allocated(me))
            typer.echo(f"{count // 10 * tenth} grades: {median(between[-1]):.3f} GB", err=True)
        # Libraries load and caches fill during the first tenth.
        growth = median(between[-1]) / median(between[1])
        figures = [
            Figure(f"Peak GB over {count} grades (PSS)", peak, at_most=_WORKER_GB),
            Figure("Allocated between grades, the last tenth to the second", growth, at_most=1.05),
        ]
        for task in select_tasks([], "hard") if hard else ():
            peak = _gigabytes(me)[0]
            graded(grader, task.instance(PUBLIC_SEED), None)
            figures.append(Figure(f"Peak GB on {task.name}'s reference", peak, at_most=_WORKER_GB))
    typer.echo(tabulate([figure.cells() for figure in figures], disable_numparse=True))
    raise typer.Exit(any(figure.missed for figure in figures))


def _replies() -> Iterator[tuple[Instance, str | None]]:
    """Eight to each prompt, where None is the reference. The slower tasks come seldom."""
    composite = find_task("composite")
    quick = [(find_task("cable_clip"), None), (composite, 1), (find_task("leg_cup"), None)]
    every = [(task, None) for task in select_tasks([], "core")]
    slow = itertools.cycle([*every, *((composite, level) for level in composite.every_level)])
    for seed in itertools.count(1):
        task, level = next(slow) if seed % 11 == 0 else quick[seed % len(quick)]
        brick = f"Box({10 + seed % 500 / 10}, 20, 10)"
        # Two solids end the child that measures, which would hide a leak if it happened often.
        other = brick if seed % 25 else f"{brick} + Pos(0, 50) * Sphere(3)"
        bodies = brick, other, "Box(1, 2", "Cube(3)"
        instance = task.instance(seed, level)
        for reply in (None, None, "I cannot.", "<think>So", *map(_PART.format, bodies)):
            yield instance, reply


@app.command()
def run(workers: int = 16, trials: int = 4) -> None:
    """A run of every core task, by agents that wait and then hand in the reference part."""
    with tempfile.TemporaryDirectory() as folder:
        for task in select_tasks([], "core"):
            write_files(Path(folder, "solved", task.name), task.instance(13).solution())
        name = "$(grep -o 'parts/[a-z_]*\\.py' | head -n 1 | cut -d/ -f2 | cut -d. -f1)"
        agent = f"sleep 20; cp -r {folder}/solved/{name}/. ."
        command = [sys.executable, "-m", "pytest", "-q", "--harness", "command"]
        command += ["--agent-command", agent, "--isolation", "auto", "--expose", "solved"]
        running = psutil.Popen([*command, "-n", str(workers), "--trials", str(trials)], cwd=folder)
        shared_once = shared_each = 0.0
        while running.poll() is None:
            pss, rss = _gigabytes(running)
            shared_once, shared_each = max(shared_once, pss), max(shared_each, rss)
            time.sleep(0.2)
    typer.echo(f"-n {workers}: peak {shared_once:.2f} GB (PSS), {shared_each:.2f} GB (summed RSS)")
    raise typer.Exit(running.returncode or shared_once >= _RUN_GB)


def _allocated(top: psutil.Process) -> float:
    """In GB, without mapped libraries, whose share moves as other programs start and stop."""
    kilobytes = 0
    for process in (top, *top.children(recursive=True)):
        with contextlib.suppress(OSError):
            rollup = Path(f"/proc/{process.pid}/smaps_rollup").read_text(encoding="utf-8")
            kilobytes += sum(map(int, re.findall(r"Pss_Anon: +(\d+)", rollup)))
    return kilobytes * 1024 / 1e9


def _gigabytes(top: psutil.Process) -> tuple[float, float]:
    pss = rss = 0
    with contextlib.suppress(*UNREADABLE):
        for process in (top, *top.children(recursive=True)):
            with contextlib.suppress(*UNREADABLE):
                if SESSION_VARIABLE not in process.environ():
                    memory = process.memory_full_info()
                    pss, rss = pss + memory.pss, rss + memory.rss
    return pss / 1e9, rss / 1e9


if __name__ == "__main__":
    app()
