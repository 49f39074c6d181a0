"""Running the plugin as a user does, and reading what it stored."""

import json
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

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


def run(folder, *arguments, program=PYTEST, env=None):
    done = subprocess.run(
        [*program, *map(str, arguments)],
        cwd=folder,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=900,
    )
    return Run(folder, done.returncode, done.stdout)


def agent(command):
    return ["--harness", "command", "--agent-command", command]


def writes(files):
    """A shell command that writes these files."""
    return " && ".join(f"printf %s {shlex.quote(text)} > {name}" for name, text in files.items())
