"""Stored runs and submissions, in our layout or the published one."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError

from pytest_nurb.errors import BadInput
from pytest_nurb.files import read_text
from pytest_nurb.grading.grade import PASS_MARK, CheckResult, Record
from pytest_nurb.inputs import complaints, read_input
from pytest_nurb.runs.finding import RESULTS, SESSIONS, run_folders
from pytest_nurb.task import Instance, Task
from pytest_nurb.task.discovery import all_tasks, select_tasks

MAX_MB = 512


class NotRegradable(Exception):
    """What is stored is too little to grade. That says nothing about the part."""


class StoredRow(Record):
    """What our rows, published rows and sessions that were never graded have in common."""

    task: str
    seed: int = Field(ge=0)
    trial: int
    harness: str | None = None
    model: str | None = None
    session_id: str | None = None
    status: str | None = None
    built: bool | None = None
    score: float | None = None
    stages: dict[str, Any] | None = None
    error: str | None = None
    checks: list[CheckResult] | None = None
    flags: list[Any] | None = None
    skill: str | None = None
    nurb_requirement: str | None = None

    @property
    def key(self) -> tuple[str, int, int]:
        return self.task, self.seed, self.trial

    @property
    def verdict(self) -> str:
        if self.score is None:
            return "ungraded"
        return f"{'pass' if self.score >= PASS_MARK else 'fail'} {self.score:.3f}"


@dataclass(frozen=True)
class StoredTrial:
    run: Path
    fields: dict[str, Any]
    """The row exactly as it was stored."""
    row: StoredRow
    shares_number: bool
    """Whether the run has this task and trial number on another seed too."""

    def __str__(self) -> str:
        return f"{self.run.name}/{self.row.task} seed {self.row.seed} trial {self.row.trial}"

    def instance(self, tasks: Mapping[str, Task[Any]]) -> Instance:
        # By name only: a stranger's row must not choose a task.py for us to run.
        if self.row.task not in tasks:
            raise NotRegradable(f"unknown task {self.row.task!r}. Give its folder with --task")
        try:
            return tasks[self.row.task].instance(self.row.seed)
        except BadInput as error:
            raise NotRegradable(str(error)) from error

    def folder(self) -> Path:
        task, name = self.run / self.row.task, f"trial_{self.row.trial}"
        ours, published = task / f"seed_{self.row.seed}" / name, task / name
        if ours.is_dir():
            return ours
        if not published.is_dir():
            raise NotRegradable("its trial's folder is missing")
        if self.shares_number:
            raise NotRegradable(f"rows of several seeds share the folder {self.row.task}/{name}")
        return published

    def candidate(self, instance: Instance) -> Path:
        """Its `source`, if the pinned nurb is the one to build it."""
        if self.row.nurb_requirement:
            raise NotRegradable("it was written for another nurb than the pinned one")
        return self.source(instance)

    def source(self, instance: Instance) -> Path:
        """Its project folder, or its part's file where that was stored alone."""
        if self.row.status == "error":
            raise NotRegradable("its session ended in an error")
        folder = self.folder()
        projects = [folder / "project", folder]
        found = [project for project in projects if (project / instance.part_path).is_file()]
        found += [file for each in projects if (file := each / f"{self.row.task}.py").is_file()]
        if self.row.session_id and projects[0].is_dir():
            found = projects  # exactly what was graded, with its part in the right place or not
        if not found and self.row.built is False:  # its agent left none
            found = [project for project in projects if project.is_dir()]
        if not found:
            raise NotRegradable(f"its {instance.part_path} is missing")
        if not found[0].resolve().is_relative_to(self.run):
            raise NotRegradable("its project is a link that leads out of the run's folder")
        return found[0]

    def saw(self, instance: Instance) -> bool:
        """Whether its agent is known to have been given today's instruction."""
        try:
            return instance.instruction in read_text(self.folder() / "instruction.txt")
        except (OSError, UnicodeDecodeError):
            return False


@dataclass(frozen=True)
class StoredRun:
    path: Path
    trials: list[StoredTrial]
    unreadable: list[str]
    """Where each line that is no row stands, and what is wrong with it."""


def known_tasks(given: Sequence[str]) -> dict[str, Task[Any]]:
    return {
        task.name: task for task in [*all_tasks(), *(select_tasks(given, None) if given else ())]
    }


def find_runs(paths: Sequence[Path]) -> list[StoredRun]:
    """Raises `BadInput`, naming every path that holds no run."""
    return [_read_run(folder) for folder in run_folders(paths)]


def _read_run(run: Path) -> StoredRun:
    rows: dict[tuple[str, int, int], tuple[dict[str, Any], StoredRow]] = {}
    unreadable = []
    for where, text in _texts(run):
        try:
            row = StoredRow.model_validate_json(text)
        except ValidationError as error:
            unreadable.append(f"{where}: {'; '.join(complaints(error))}")
            continue
        # The later line wins, but a session only stands in for a row that it does not have.
        graded = row.key in rows and rows[row.key][1].session_id in (None, row.session_id)
        if where.startswith(RESULTS) or not graded:
            rows[row.key] = json.loads(text), row
    numbers = Counter((task, trial) for task, _, trial in rows)
    trials = [
        StoredTrial(run, fields, row, numbers[row.task, row.trial] > 1)
        for fields, row in rows.values()
    ]
    return StoredRun(run, trials, unreadable)


def _texts(run: Path) -> Iterator[tuple[str, str]]:
    if (run / RESULTS).exists():
        for number, line in enumerate(read_input(run / RESULTS, MAX_MB).split("\n"), 1):
            # Files that were joined end to end keep a BOM each.
            if line := line.lstrip("\ufeff").strip():
                yield f"{RESULTS}, line {number}", line
    for session in sorted(run.glob(SESSIONS)):
        if re.fullmatch(r"trial_\d+", session.parent.name):
            for file in (session.with_name("row.json"), session):
                if file.is_file():
                    yield str(file.relative_to(run)), file.read_text("utf-8-sig", "replace")
