"""The one reader of a run. It decides what counts, so that every command sees the same trials.

- A trial's own folder says which session is the trial's. If its line is missing or damaged, it is
  taken from that folder.
- Otherwise, of two lines for one trial, the later counts.
- A line that is no row counts for nothing, and is named as a problem.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import cast

from pytest_nurb.runs import layout
from pytest_nurb.runs.attempt_folder import AttemptFolder, attempt_folders
from pytest_nurb.runs.finding import run_folders
from pytest_nurb.runs.lines import Line, Problem, as_line, read_lines
from pytest_nurb.runs.rows import Attempt, ErrorRow, Row, Session
from pytest_nurb.runs.stored_trial import StoredTrial


@dataclass
class StoredRun:
    path: Path
    trials: list[StoredTrial] = field(default_factory=list)
    """One for each trial that has a finished session, graded or not."""
    superseded: list[Line[Row]] = field(default_factory=list)
    """Lines that gave way to another grade or session of their trial."""
    errors: list[Line[ErrorRow]] = field(default_factory=list)
    folders: list[AttemptFolder] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @property
    def rows(self) -> list[Row]:
        return [trial.row for trial in self.trials if trial.row]

    @property
    def lines(self) -> list[Line[Row]]:
        """Those of `rows`."""
        return [cast(Line[Row], trial.line) for trial in self.trials if trial.row]

    @property
    def foreign(self) -> list[tuple[Hashable, str]]:
        """Other tools' lines among the rows, in order, each with its trial if it names one."""
        lines: list[Line[Attempt]] = [*self.superseded, *self.lines, *self.errors]
        theirs = [line for line in lines if line.adapted or isinstance(line.record, ErrorRow)]
        found = [(each.file, each.number, _trial(each), each.text) for each in theirs]
        found += [(each.file, each.line, None, each.text) for each in self.problems if each.foreign]
        found.sort(key=lambda each: each[1] or 0)
        return [(trial, text) for file, _, trial, text in found if file.name != layout.ERRORS]


def read_runs(paths: Sequence[Path]) -> list[StoredRun]:
    """Every run at or below these paths. Raises `BadInput`, naming each that holds none."""
    return [read_run(folder) for folder in run_folders(paths)]


def read_run(path: Path, regraded: bool = False, brief: bool = False) -> StoredRun:
    """With `regraded`, a row of regraded.jsonl stands in for the grade that it replaced.

    With `brief`, rows drop their text and the checks that they passed: most of their size.
    """
    run = StoredRun(path, folders=attempt_folders(path))
    counted: dict[Hashable, Line[Session]] = {}
    for line in _rows(run, path / layout.RESULTS, brief):
        _supersede(run, counted, line)
    _rows(run, path / layout.ERRORS)
    own = {folder.key: folder for folder in run.folders if not folder.aside}
    _restore(run, counted, own)
    for line in _rows(run, path / layout.REGRADED, brief) if regraded else ():
        if (was := counted.get(_trial(line))) and _is_regrade_of(line.record, was.record):
            counted[_trial(line)] = replace(line, replaces=was)
    run.trials = _with_folders(path, list(counted.values()), own)
    return run


def read_file(file: Path, brief: bool = False) -> StoredRun:
    """Rows that are in no run. They may be several runs' end to end, so each one counts."""
    run = StoredRun(file.parent)
    run.trials = _with_folders(run.path, _rows(run, file, brief), {})
    return run


def read_errors(path: Path) -> list[ErrorRow]:
    """Only a run's errors, which is quicker than all of it."""
    _rows(run := StoredRun(path), path / layout.ERRORS)
    return [line.record for line in run.errors]


def _rows(run: StoredRun, file: Path, brief: bool = False) -> list[Line[Row]]:
    """Its errors and problems go to the run."""
    rows = []
    for line in read_lines(file):
        if isinstance(line, Problem):
            run.problems.append(line)
        elif isinstance(line.record, ErrorRow):
            run.errors.append(line)
        else:
            if brief:
                line.record.checks[:] = [each for each in line.record.checks if not each.passed]
            rows.append(replace(line, text="") if brief else line)
    return rows


def _trial(line: Line[Attempt]) -> Hashable:
    """Files that were joined end to end hold several agents."""
    return line.record.choice, line.record.key


def _supersede(run: StoredRun, counted: dict[Hashable, Line[Session]], line: Line[Session]) -> None:
    if (earlier := counted.get(_trial(line))) and isinstance(earlier.record, Row):
        run.superseded.append(cast(Line[Row], earlier))
    counted[_trial(line)] = line


def _restore(
    run: StoredRun, counted: dict[Hashable, Line[Session]], own: dict[layout.Key, AttemptFolder]
) -> None:
    lines = [*run.superseded, *counted.values()]
    latest = {(line.record.key, line.record.session_id): line for line in lines}
    keys = {key for key, _ in latest}
    for key, folder in own.items():
        if not (session := folder.session):
            if key not in keys and folder.has(layout.SESSION):
                what = "it is damaged, or is another trial's"
                run.problems.append(Problem(folder.path / layout.SESSION, None, what))
        elif not (line := latest.get((key, session.session_id))):
            record, name = (folder.row, layout.ROW) if folder.row else (session, layout.SESSION)
            _supersede(run, counted, Line(record, as_line(record), folder.path / name, None))
        elif counted[_trial(line)] is not line:
            run.superseded = [each for each in run.superseded if each is not line]
            _supersede(run, counted, line)


def _is_regrade_of(row: Row, was: Session) -> bool:
    """False once the original has itself been graded again."""
    if not row.regrade or row.session_id != was.session_id:
        return False
    graded_by = was.benchmark_revision if isinstance(was, Row) else ""
    return (row.regrade.was.benchmark_revision or "") == graded_by


def _with_folders(
    path: Path, lines: Sequence[Line[Session]], own: dict[layout.Key, AttemptFolder]
) -> list[StoredTrial]:
    keys = Counter(line.record.key for line in lines)
    numbers = Counter((key.task, key.trial) for key in keys.elements())
    trials = []
    for line in lines:
        key, session_id = line.record.key, line.record.session_id
        trial = StoredTrial(path, line, shares_folder=numbers[key.task, key.trial] > 1)
        if folder := own.get(key):
            # A submission's folders have no record of whose they are.
            whose = folder.attempt if session_id else None
            if whose.session_id == session_id if whose else keys[key] == 1:
                trial = replace(trial, own_folder=folder.path)
        trials.append(trial)
    return trials
