"""The session that counts for a trial, and where its files are, in our layout or the published."""

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pytest_nurb.errors import BadInput
from pytest_nurb.files import read_text
from pytest_nurb.grading.grade import CheckResult
from pytest_nurb.runs.attempt_folder import AttemptFolder
from pytest_nurb.runs.layout import INSTRUCTION, PROJECT
from pytest_nurb.runs.lines import Line
from pytest_nurb.runs.rows import Row, Session
from pytest_nurb.task import Instance, Task
from pytest_nurb.task.discovery import all_tasks, select_tasks
from pytest_nurb.task.selection import stated_instance


class NotRegradable(Exception):
    """What is stored is too little to grade. That says nothing about the part."""


@dataclass(frozen=True)
class StoredTrial:
    run: Path
    line: Line[Session]
    own_folder: Path | None = None
    """The folder in our layout that holds this session."""
    shares_folder: bool = False
    """Whether other rows of the run would have the same folder."""

    def __str__(self) -> str:
        return f"{self.run.name}/{self.session.key.words}"

    @property
    def session(self) -> Session:
        return self.line.record

    @property
    def row(self) -> Row | None:
        """`None` if the session was never graded."""
        return self.session if isinstance(self.session, Row) else None

    @property
    def restored(self) -> bool:
        """Whether results.jsonl lacks it, so that it comes from its folder."""
        return self.line.number is None

    def instance(self, tasks: Mapping[str, Task[Any]]) -> Instance:
        # By name only: a stranger's row must not choose a task.py for us to run.
        if (name := self.session.task) not in tasks:
            raise NotRegradable(f"unknown task {name!r}. Give its folder with --task")
        try:
            return stated_instance(tasks[name], self.session.seed, self.session.level)
        except BadInput as error:
            raise NotRegradable(str(error)) from error

    def folder(self) -> Path:
        published = f"{self.session.task}/trial_{self.session.trial}"
        if self.own_folder:
            return self.own_folder
        if not (self.run / published).is_dir():
            raise NotRegradable("its trial's folder is missing")
        if self.shares_folder:
            raise NotRegradable(f"rows of several seeds or levels share the folder {published}")
        return self.run / published

    def file(self, name: str) -> Path | None:
        """What its folder has by that name, unless a link leads out of the run."""
        with contextlib.suppress(NotRegradable, OSError):
            if (path := self.folder() / name).exists():
                return path if path.resolve().is_relative_to(self.run.resolve()) else None
        return None

    def witnessed_checks(self) -> list[CheckResult]:
        """Its checks, with their witnesses if row.json holds this very grade."""
        checks = self.row.checks if self.row else []
        full = AttemptFolder(self.own_folder, self.session.key).row if self.own_folder else None
        outline = [(c.stage, c.name, c.passed, c.message) for c in checks]
        if full and outline == [(c.stage, c.name, c.passed, c.message) for c in full.checks]:
            return full.checks
        return checks

    def candidate(self, instance: Instance) -> Path:
        """Its `source`, if the pinned nurb is the one to build it."""
        if self.session.nurb_requirement:
            raise NotRegradable("it was written for another nurb than the pinned one")
        return self.source(instance)

    def source(self, instance: Instance) -> Path:
        """Its project folder, or its part's file where that was stored alone."""
        folder = self.folder()
        projects = [folder / PROJECT, folder]
        found = [project for project in projects if (project / instance.part_path).is_file()]
        found += [file for each in projects if (file := each / f"{self.session.task}.py").is_file()]
        if self.session.session_id and projects[0].is_dir():
            found = projects  # exactly what was graded, with its part in the right place or not
        if not found and self.row and not self.row.built:  # its agent left none
            found = [project for project in projects if project.is_dir()]
        if not found:
            raise NotRegradable(f"its {instance.part_path} is missing")
        if not found[0].resolve().is_relative_to(self.run.resolve()):
            raise NotRegradable("its project is a link that leads out of the run's folder")
        return found[0]

    def saw(self, instance: Instance) -> bool:
        """Whether its agent is known to have been given today's instruction."""
        with contextlib.suppress(OSError, UnicodeDecodeError):
            if given := self.file(INSTRUCTION):
                return instance.instruction in read_text(given)
        return False


def known_tasks(given: Sequence[str]) -> dict[str, Task[Any]]:
    """The installed tasks, and those at these paths."""
    tasks = [*all_tasks(), *(select_tasks(given, None) if given else ())]
    return {task.name: task for task in tasks}
