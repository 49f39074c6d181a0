"""A batch's manifest, checked whole before anything is graded."""

import difflib
import json
import os
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError, field_validator

from pytest_nurb.errors import BadInput
from pytest_nurb.files import digest, printable
from pytest_nurb.grading.completion import answer_in
from pytest_nurb.grading.grade import Record
from pytest_nurb.grading.project import Project
from pytest_nurb.grading.written import answered_project
from pytest_nurb.inputs import complaints, read_input
from pytest_nurb.task import Instance, Task
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.discovery import find_task, task_names
from pytest_nurb.task.seeds import parse_level, parse_seed
from pytest_nurb.task.selection import Selected, recent_instance, stated

MAX_ENTRIES = 100_000
MAX_MB = 64
_LEVEL = "level"
_SHAPE = '{"task_id": "cable_clip", "candidate": "path/to/project"}'


class Entry(Record):
    task_id: str = Field(min_length=1)
    candidate: str = Field(min_length=1)
    run: int | str = 1
    seed: int = PUBLIC_SEED

    @field_validator("run", mode="plain")
    @classmethod
    def _label(cls, run: object) -> int | str:
        if isinstance(run, float) and run.is_integer():
            return int(run)
        if isinstance(run, bool) or not isinstance(run, int | str):
            raise ValueError("it must be a whole number or text")
        return run

    @field_validator("seed", mode="plain")
    @classmethod
    def _seed(cls, seed: object) -> int:
        try:
            return parse_seed(str(seed).removesuffix(".0"))
        except BadInput:
            raise ValueError(f"it must be one whole number, such as 13, not {seed!r}") from None


class _Reply(Entry):
    """An entry with a model's reply. Beside a `candidate`, `completion` is the user's own field."""

    candidate: str = ""
    completion: Any


@dataclass(frozen=True)
class Job:
    entry: Entry
    selected: Selected
    candidate: Path | str
    """Where its files are, or else the answer in a model's reply."""
    digest: str
    """Of the candidate's files, when the manifest was read."""

    def __str__(self) -> str:
        """Its folder's name, which stays the same when the manifest is reordered or moved."""
        entry = self.entry
        run = re.sub(r"[^A-Za-z0-9_.]", "_", str(entry.run))[:40]
        unique = digest(entry.task_id, entry.candidate or str(self.candidate), str(entry.run))
        return f"{self.selected}-run{run}-{unique}"

    @property
    def instance(self) -> Instance:
        return recent_instance(self.selected)

    @property
    def extra(self) -> dict[str, Any]:
        """The user's own fields. For a task with no levels, `level` can be one."""
        fields = self.entry.model_extra or {}
        return {name: v for name, v in fields.items() if name != _LEVEL or not self.selected.level}

    def project(self, out: Path) -> Project:
        return _project(self.instance, self.candidate, out)


class _Fields(dict[str, Any]):
    """A JSON object that remembers the names that it had twice."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.twice = [name for name, n in Counter(name for name, _ in pairs).items() if n > 1]


def read_manifest(manifest: Path, out: Path) -> list[Job]:
    """Raises `BadInput`, naming every bad entry."""
    jobs: dict[str, tuple[int, Job]] = {}
    bad, repeats = [], Counter[str]()
    entries = _entries(manifest)
    for number, fields in enumerate(entries, 1):
        try:
            job = _job(fields, manifest.absolute().parent, out.resolve())
            if isinstance(job.entry, _Reply) and "run" not in job.entry.model_fields_set:
                # A policy repeats itself, and that is no mistake in the list.
                repeats[name := str(job)] += 1
                job.entry.run = repeats[name]
            if (first := jobs.setdefault(str(job), (number, job))[0]) != number:
                raise BadInput(f"it repeats entry {first}. To grade it twice, give another run")
        except BadInput as error:
            bad.append(printable(f"  entry {number}: {error}"))
    if bad:
        heading = f"{manifest} has bad entries ({len(bad)} of {len(entries)}). Nothing was graded."
        raise BadInput("\n".join([heading, *bad]))
    return [job for _, job in jobs.values()]


def _entries(manifest: Path) -> list[object]:
    try:
        entries = json.loads(read_input(manifest, MAX_MB), object_pairs_hook=_Fields)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{manifest} is not valid JSON: {error}") from None
    if not isinstance(entries, list) or not entries:
        raise BadInput(f"{manifest} must hold a list of one or more entries, such as [{_SHAPE}]")
    if len(entries) > MAX_ENTRIES:
        raise BadInput(f"{manifest} has more than the limit of {MAX_ENTRIES} entries")
    return entries


def _job(fields: object, base: Path, out: Path) -> Job:
    if not isinstance(fields, _Fields):
        raise BadInput(f"it must be an object, such as {_SHAPE}")
    replied = "completion" in fields and fields.get("candidate") is None
    faults = [f"{name} is given twice" for name in fields.twice] + _misspelt(fields, replied)
    given = {name: v for name, v in fields.items() if v is not None}
    # An API gives null for a reply that has no text.
    reply = {"completion": given.get("completion", "")} if replied else {}
    try:
        entry = (_Reply if replied else Entry).model_validate(given | reply)
        # Whatever is accepted has to be written out again.
        kept = {name: v for name, v in fields.items() if name not in reply}
        json.dumps(kept, allow_nan=False, ensure_ascii=False).encode()
    except ValidationError as error:
        faults += [each.replace("Value error, ", "") for each in complaints(error)]
    except ValueError:
        faults.append("it holds a NaN, an infinity or a broken character")
    if faults:
        raise BadInput("; ".join(faults))
    # Path.expanduser raises on a name such as `~draft.py`.
    path = base / os.path.expanduser(entry.candidate)  # noqa: PTH111
    try:
        faults = [] if replied else _candidate_faults(path, out)
        candidate = answer_in(entry.completion) if isinstance(entry, _Reply) else path
        task = _task(entry.task_id, base)
        selected = stated(task, entry.seed, _level(fields) if task.levels else None)
        instance = recent_instance(selected)
        if not faults:
            return Job(entry, selected, candidate, _project(instance, candidate, out).digest())
    except (BadInput, OSError, ValueError, RuntimeError) as error:
        faults.append(str(error))
    raise BadInput("; ".join(faults))


def _project(instance: Instance, candidate: Path | str, out: Path) -> Project:
    if isinstance(candidate, Path):
        return Project.read(instance, candidate, out)
    return answered_project(instance, Project.of_texts(instance, {}), candidate)


def _level(fields: _Fields) -> int | None:
    if (level := fields.get(_LEVEL)) is None:
        return None
    try:
        return parse_level(str(level).removesuffix(".0"))
    except BadInput:
        raise BadInput(f"level must be one whole number from 1 up, not {level!r}") from None


def _misspelt(fields: _Fields, replied: bool) -> list[str]:
    """Other fields are the user's own. But `Seed` or `seeds` must not silently mean seed 13."""
    absent = [name for name in Entry.model_fields if name not in fields]
    absent = [name for name in absent if name != "candidate" or not replied]
    return [
        f"{name!r} is not a field. Did you mean {meant!r}?"
        for name in fields
        if name not in Entry.model_fields
        for meant in difflib.get_close_matches(name.strip().lower(), absent, n=1, cutoff=0.72)
    ]


def _candidate_faults(candidate: Path, out: Path) -> list[str]:
    if not candidate.exists():
        return [f"the candidate {candidate} does not exist"]
    if candidate.resolve() == out:
        return [f"the candidate {candidate} is the output folder. Choose another --out"]
    if candidate.is_dir() or (candidate.is_file() and candidate.suffix.lower() == ".py"):
        return []
    return [f"the candidate {candidate} is neither a project folder nor a part's .py file"]


def _task(task_id: str, base: Path) -> Task[Any]:
    if task_id in task_names():
        return find_task(task_id)
    if not (path := base / Path(task_id).expanduser()).exists():
        known = ", ".join(task_names())
        raise BadInput(f"unknown task {task_id!r}. Choose from {known}, or give a task's path")
    return find_task(str(path))
