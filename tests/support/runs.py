"""Running the plugin as a user does, and reading what it stored."""

import json
import shlex
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import psutil
from typer.testing import CliRunner

from pytest_nurb.cli import app

PYTEST = [sys.executable, "-m", "pytest"]
CLIP = ["--task", "cable_clip", "--trials", "1"]


@dataclass
class Run:
    folder: Path
    status: int
    output: str

    def lines(self, name):
        files = sorted(self.folder.glob(f"results/*/{name}"))
        return [json.loads(line) for file in files for line in file.read_text().splitlines()]

    @property
    def rows(self):
        return self.lines("results.jsonl")

    @property
    def errors(self):
        return self.lines("errors.jsonl")

    def trial(self, name="trial_1"):
        return next(self.folder.glob(f"results/*/*/seed_*/{name}"))

    @property
    def ids(self):
        return [line for line in self.output.splitlines() if line.startswith("nurb::")]


def run(folder, *arguments, program=PYTEST, env=None, timeout=900):
    done = subprocess.run(
        [*program, *map(str, arguments)],
        cwd=folder,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=timeout,
    )
    return Run(folder, done.returncode, done.stdout)


def agent(command):
    """Unconfined, so that it can read the tests' parts. A later --isolation overrides that."""
    return ["--harness", "command", "--isolation", "none", "--agent-command", command]


def writes(files):
    """A shell command that writes these files."""
    return " && ".join(f"printf %s {shlex.quote(text)} > {name}" for name, text in files.items())


def cli(*arguments):
    """`pytest-nurb`, in this process."""
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def own_task(folder, verdict, brief="Make a clip."):
    folder.mkdir(exist_ok=True)
    (folder / "task.py").write_text(
        "from dataclasses import replace\n"
        "from pytest_nurb.geometry import X\n"
        "from pytest_nurb.task import check\n"
        "from pytest_nurb.task.discovery import find_task\n"
        f"wide = check('It is wide.')(lambda part, size: {verdict})\n"
        f"task = replace(find_task('cable_clip'), checks=[wide], brief={brief!r})\n"
    )
    return ["--task", folder, "--trials", "1"]


def causes(done):
    return [error["cause"] for error in done.errors]


def start(command, folder, **options):
    return psutil.Popen(
        command,
        cwd=folder,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        **{"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True} | options,
    )
