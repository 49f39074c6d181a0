"""What a run stores about one trial. Nothing outside the run's folder is ever read."""

import contextlib
import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from pytest_nurb.errors import BadInput
from pytest_nurb.files import walk
from pytest_nurb.grading.candidate import MAX_FILES, irrelevant
from pytest_nurb.grading.grade import CheckResult
from pytest_nurb.grading.snapshot import Snapshot
from pytest_nurb.repair.definition import RepairInstance
from pytest_nurb.report.trials import Trial
from pytest_nurb.runs.finding import RESULTS
from pytest_nurb.runs.stored import NotRegradable, StoredRow, StoredTrial
from pytest_nurb.runtime.environment import nurb_version
from pytest_nurb.runtime.protocol import MB
from pytest_nurb.site.change import Change
from pytest_nurb.site.inspection import Subject
from pytest_nurb.task import Instance, Task
from pytest_nurb.task.measurements import FILENAME

MAX_SOURCES = 12
MAX_SOURCE_BYTES = 100_000


@dataclass(frozen=True)
class SourceFile:
    name: str
    text: str
    whole: bool


class TrialPage:
    def __init__(self, trial: Trial, stored: StoredTrial, tasks: Mapping[str, Task[Any]]) -> None:
        self.trial, self.row, self._stored = trial, stored.row, stored
        agent = trial.agent
        self._same_nurb = agent.nurb_version == nurb_version() and not agent.nurb_requirement
        self.instance: Instance | None = None
        self.snapshot: Snapshot | None = None
        self.lacking = ""
        """Why its part cannot be built."""
        try:
            self.instance = stored.instance(tasks)
            snapshot = Snapshot.of(self.instance, stored.candidate(self.instance))
            snapshot.digest()  # a file that cannot be read costs this trial's drawing, and no more
            self.snapshot = snapshot
        except (NotRegradable, BadInput, OSError) as reason:
            self.lacking = str(reason).replace(str(trial.run), trial.run.name)

    @property
    def repair(self) -> RepairInstance | None:
        return self.instance if isinstance(self.instance, RepairInstance) else None

    def subject(self) -> Subject | None:
        """It is graded again unless the run says where each check fails with today's nurb."""
        if not (self.instance and self.snapshot):
            return None
        checks = self.checks()
        failed = [check for check in checks or () if not check.passed and check.stage != "gate"]
        if checks is None or not self._same_nurb or not all(check.witness for check in failed):
            return Subject(self.instance, self.snapshot, None)
        probes = tuple(check.name for check in failed if check.stage == "flex")
        return Subject(self.instance, self.snapshot, probes)

    def checks(self) -> list[CheckResult] | None:
        """With row.json's witnesses, if that is this very grade, of a solid that we can rebuild."""
        if self._same_nurb:
            with contextlib.suppress(ValidationError):
                full = StoredRow.model_validate_json(self._text("row.json", 16 * MB) or "")
                if full.checks and _outline(full) == _outline(self.row):
                    return full.checks
        return self.row.checks

    def instruction(self) -> str | None:
        return self._text("instruction.txt", MAX_SOURCE_BYTES)

    def transcript(self) -> Path | None:
        return self._file("transcript.txt") or self._file("transcript.txt.gz")

    def sources(self) -> list[SourceFile]:
        """The part first, then any card, then its modules, then its measurements."""
        with contextlib.suppress(OSError):
            return self._sources(project) if (project := self._project()) else []
        return []

    def changes(self) -> list[Change] | None:
        """What the agent did to the files that it was to repair, if its project is stored."""
        with contextlib.suppress(OSError):
            if self.repair and (project := self._project()):
                start, found = self.repair.fixture, []
                for name in (*self._answer(), FILENAME):
                    file = self._source(project, project / name) or SourceFile(name, "", True)
                    found.append(Change(name, start.get(name, ""), file.text, file.whole))
                return [each for each in found if each]
        return None

    def _answer(self) -> list[str]:
        """The part, and the graded files beside it, such as its card."""
        if not (instance := self.instance):
            return [f"parts/{self.row.task}.py"]
        written = (name for name in instance.task.graded_files if name.startswith("parts/"))
        return [instance.part_path, *written]

    def _sources(self, project: Path) -> list[SourceFile]:
        answer = [project / name for name in self._answer()]
        found = itertools.islice(walk(project, irrelevant), MAX_FILES)
        others = [path for path in found if path.suffix == ".py" or path.name == FILENAME]
        others.sort(key=lambda path: (path.stem != self.row.task, path.name == FILENAME, path))
        files = (self._source(project, path) for path in dict.fromkeys([*answer, *others]))
        return list(itertools.islice(filter(None, files), MAX_SOURCES))

    def _source(self, project: Path, path: Path) -> SourceFile | None:
        if not (self._holds(path) and path.is_file()):
            return None
        return SourceFile(
            path.relative_to(project).as_posix(),
            _start_of(path, MAX_SOURCE_BYTES),
            path.stat().st_size <= MAX_SOURCE_BYTES,
        )

    def _project(self) -> Path | None:
        if not (folder := self._folder()):
            return None
        project = folder / "project" if (folder / "project").is_dir() else folder
        return project if self._holds(project) else None

    def _folder(self) -> Path | None:
        with contextlib.suppress(NotRegradable, OSError):
            return folder if self._holds(folder := self._stored.folder()) else None
        return None

    def _file(self, name: str) -> Path | None:
        folder = self._folder()
        return file if folder and (file := folder / name).is_file() and self._holds(file) else None

    def _text(self, name: str, most: int) -> str | None:
        with contextlib.suppress(OSError):
            return _start_of(file, most) if (file := self._file(name)) else None
        return None

    def _holds(self, path: Path) -> bool:
        return path.exists() and path.resolve().is_relative_to(self.trial.run)


def dossiers(trials: Sequence[Trial], tasks: Mapping[str, Task[Any]]) -> Iterator[TrialPage]:
    by_run = defaultdict(list)
    for trial in trials:
        by_run[trial.run].append(trial)
    for run, members in by_run.items():
        rows = _rows(run, members)
        numbers = Counter((task, number) for task, _, number in {each.key for each in members})
        for trial in members:
            bare = StoredRow(
                task=trial.task,
                seed=trial.seed,
                trial=trial.number,
                built=trial.built,
                score=trial.score,
            )
            shares_number = numbers[trial.task, trial.number] > 1
            stored = StoredTrial(run, {}, rows.get(trial.id, bare), shares_number)
            yield TrialPage(trial, stored, tasks)


def _rows(run: Path, trials: Sequence[Trial]) -> dict[str, StoredRow]:
    """A report keeps only a row's line number, and the row may be a regraded one."""
    rows: dict[str, StoredRow] = {}
    for file in sorted(run.glob("*.jsonl"), key=lambda file: (file.name != RESULTS, file)):
        wanted = defaultdict(list)
        for trial in (each for each in trials if each.id not in rows):
            wanted[trial.line].append(trial)
        if not wanted or not file.is_file():
            continue
        with file.open(encoding="utf-8", errors="replace") as lines:
            for number, line in enumerate(lines, 1):
                for trial in wanted.get(number, ()):
                    with contextlib.suppress(ValidationError):
                        row = StoredRow.model_validate_json(line.lstrip("\ufeff"))
                        if _is_row_of(trial, row):
                            rows[trial.id] = row
    return rows


def _is_row_of(trial: Trial, row: StoredRow) -> bool:
    revision = getattr(row, "benchmark_revision", None) or ""
    return (row.key, row.score, revision) == (trial.key, trial.score, trial.revision)


def _outline(row: StoredRow) -> object:
    return row.session_id, [(c.stage, c.name, c.passed, c.message) for c in row.checks or ()]


def _start_of(path: Path, most: int) -> str:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        text = file.read(most)
        # Half a line could end in half a secret, which no rule would know.
        return text.rpartition("\n")[0] if file.read(1) else text
