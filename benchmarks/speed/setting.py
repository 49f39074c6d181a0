"""The sides that are compared, and the parts that they grade."""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import typer

from pytest_nurb.files import read_text

# Every side may keep its bytecode, as after `pip install`.
ENVIRONMENT = {name: v for name, v in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


@dataclass(frozen=True)
class Checkout:
    folder: Path
    python: Path

    @classmethod
    def here(cls) -> "Checkout":
        return cls(Path(__file__).parents[2], Path(sys.executable))

    @classmethod
    def at(cls, folder: Path) -> "Checkout":
        if not (python := folder.absolute() / ".venv/bin/python").exists():
            raise typer.BadParameter(
                f"{folder} has no .venv. benchmarks/README.md says what it needs"
            )
        return cls(folder.absolute(), python)


@dataclass(frozen=True)
class Sample:
    task: str
    seed: int
    project: Path | None = None
    """With none, it is the side's own reference."""
    level: int | None = None
    published_score: float | None = None

    def __str__(self) -> str:
        place = self.project or Path(f"seed {self.seed}")
        return f"{self.task} {place.parts[-4] if place.name == 'project' else place.name}"


@dataclass(frozen=True)
class Setting:
    ours: Checkout
    peer: Checkout | None
    release: Checkout | None
    repeats: int
    scratch: Path

    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def published(self) -> list[Sample]:
        samples = []
        for rows in (
            sorted(self.peer.folder.glob("submissions/*/results.jsonl")) if self.peer else ()
        ):
            for row in map(json.loads, read_text(rows).splitlines()):
                project = rows.parent / row["task"] / f"trial_{row['trial']}" / "project"
                samples.append(Sample(row["task"], row["seed"], project, None, row["score"]))
        if self.peer and not samples:
            raise typer.BadParameter(f"{self.peer.folder} has no submissions")
        return samples


@dataclass(frozen=True)
class Ran:
    seconds: float
    output: str


def run(*command: object, folder: Path, pinned: bool = False) -> Ran:
    pin = ["taskset", "-c", max(os.sched_getaffinity(0))] if pinned else []
    words, started = [str(word) for word in (*pin, *command)], time.perf_counter()
    done = subprocess.run(words, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{' '.join(words)} failed: {done.stderr}")
    return Ran(time.perf_counter() - started, done.stdout)
