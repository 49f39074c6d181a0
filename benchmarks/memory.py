"""The peak memory of a run with many workers, the agents aside. Linux only."""

import contextlib
import sys
import tempfile
import time
from pathlib import Path

import psutil
import typer

from pytest_nurb.files import write_files
from pytest_nurb.harness.core.supervisor import SESSION_VARIABLE
from pytest_nurb.processes import UNREADABLE
from pytest_nurb.task.discovery import select_tasks

_LIMIT_GB = 4


def main(workers: int = 16, trials: int = 4) -> None:
    """Every core task, by agents that wait and then hand in the reference part."""
    with tempfile.TemporaryDirectory() as folder:
        for task in select_tasks([], "core"):
            write_files(Path(folder, "solved", task.name), task.instance(13).solution())
        name = "$(grep -o 'parts/[a-z_]*\\.py' | head -n 1 | cut -d/ -f2 | cut -d. -f1)"
        agent = f"sleep 20; cp -r {folder}/solved/{name}/. ."
        command = [sys.executable, "-m", "pytest", "-q", "--harness", "command"]
        command += ["--agent-command", agent, "--isolation", "auto", "--expose", "solved"]
        run = psutil.Popen([*command, "-n", str(workers), "--trials", str(trials)], cwd=folder)
        shared_once = shared_each = 0.0
        while run.poll() is None:
            pss, rss = _gigabytes(run)
            shared_once, shared_each = max(shared_once, pss), max(shared_each, rss)
            time.sleep(0.2)
    typer.echo(f"-n {workers}: peak {shared_once:.2f} GB (PSS), {shared_each:.2f} GB (summed RSS)")
    raise typer.Exit(run.returncode or shared_once >= _LIMIT_GB)


def _gigabytes(run: psutil.Process) -> tuple[float, float]:
    pss = rss = 0
    with contextlib.suppress(*UNREADABLE):
        for process in (run, *run.children(recursive=True)):
            with contextlib.suppress(*UNREADABLE):
                if SESSION_VARIABLE not in process.environ():
                    memory = process.memory_full_info()
                    pss, rss = pss + memory.pss, rss + memory.rss
    return pss / 1e9, rss / 1e9


if __name__ == "__main__":
    typer.run(main)
