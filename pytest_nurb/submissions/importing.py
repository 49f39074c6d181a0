"""Bringing in the runs that nurb's users publish. Those are only read.

An imported run is a submission: it has our layout and today's grades, and says whence it came.
"""

import contextlib
import shutil
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pytest_nurb.batch.regrading import Regrading, regrade_runs
from pytest_nurb.errors import BadInput
from pytest_nurb.files import digest, remove
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.project import Project
from pytest_nurb.runs.exclusive import exclusive, lock_name
from pytest_nurb.runs.finding import run_folders
from pytest_nurb.runs.layout import PROJECT, REGRADED, RESULTS, TRANSCRIPT
from pytest_nurb.runs.lines import Line, read_lines
from pytest_nurb.runs.reader import StoredRun, read_file, read_run
from pytest_nurb.runs.revisions import task_revision
from pytest_nurb.runs.rows import SCHEMA_VERSION, Attempt, ErrorRow, Row, content_id
from pytest_nurb.runs.store import RunFolder
from pytest_nurb.runs.stored_trial import StoredTrial
from pytest_nurb.submissions import contents
from pytest_nurb.submissions.duplicates import submissions_in
from pytest_nurb.submissions.findings import Finding, damage
from pytest_nurb.submissions.submission import write_submission
from pytest_nurb.task import Task

_WORK = ".importing"


@dataclass
class Import:
    source: StoredRun
    folder: Path | None = None
    """Where it is now. `None` if it could not be brought in."""
    regrading: Regrading | None = None
    """`None` if it was there already."""
    failures: list[str] = field(default_factory=list)


def import_runs(
    paths: Sequence[Path],
    out: Path,
    tasks: Mapping[str, Task[Any]],
    grader: Grader,
    notify: Callable[[Finding], None],
) -> list[Import]:
    """After a kill, the grades that were made are used again."""
    imports = [Import(run) for run in _published_runs(paths, out, notify)]
    work = out / _WORK
    with exclusive(work, "import"):
        for each in imports:
            each.folder = _up_to_date(each.source, out, tasks)
        to_do = [each for each in imports if not each.folder]
        runs = [each.source for each in to_do]
        regradings = regrade_runs(runs, tasks, grader, lambda run: work / digest(str(run.path)))
        for each, regrading in zip(to_do, regradings, strict=True):
            each.regrading = regrading
            # The machine's failures: to go on without those trials would change the run's score.
            failed = [skip for skip in regrading.skipped if skip.status == "error"]
            each.failures = [f"{skip.key.words}: {skip.reason}" for skip in failed if skip.key]
            if not each.failures:
                try:
                    each.folder = _bring_in(regrading, out, tasks)
                    remove(regrading.folder)
                except BadInput as error:
                    each.failures.append(str(error))
        (work / lock_name("import")).unlink(missing_ok=True)
    with contextlib.suppress(OSError):
        work.rmdir()
    return imports


def _published_runs(
    paths: Sequence[Path], out: Path, notify: Callable[[Finding], None]
) -> list[StoredRun]:
    runs = []
    for run in map(read_run, run_folders(paths)):
        if not contents.is_published(run):
            notify(Finding(run.path, "is left alone: it has no rows in another tool's format"))
            continue
        if out.resolve().is_relative_to(run.path):
            raise BadInput(f"{out} is inside the run {run.path}. Choose another --out")
        if len({row.choice for row in run.rows}) > 1:
            raise BadInput(f"{run.path} holds several agents' rows. Give each a folder of its own")
        for notice in damage(run):
            notify(notice)
        runs.append(run)
    if not runs:
        raise BadInput("there is no published run here. To grade our own again, use `regrade`")
    return runs


def _earlier(source: StoredRun, out: Path) -> list[StoredRun]:
    """What was imported from it before. It may have gained trials since."""
    sessions = {content_id(row) for row in source.rows}
    runs = (read_file(folder / RESULTS, brief=True) for folder in submissions_in(out))
    return [
        run
        for run in runs
        if {row.imported_from for row in run.rows} == {source.path.name}
        and {row.session_id for row in run.rows} <= sessions
    ]


def _up_to_date(source: StoredRun, out: Path, tasks: Mapping[str, Task[Any]]) -> Path | None:
    def is_current(row: Row) -> bool:
        return row.task in tasks and row.benchmark_revision == task_revision(
            tasks[row.task], row.harness
        )

    whole = (run for run in _earlier(source, out) if len(run.rows) == len(source.rows))
    return next((run.path for run in whole if all(map(is_current, run.rows))), None)


def _bring_in(regrading: Regrading, out: Path, tasks: Mapping[str, Task[Any]]) -> Path:
    """Laid out as a run of ours, and then submitted like one."""
    source = regrading.run
    graded = {
        line.record.key: line.record
        for line in read_lines(regrading.folder / REGRADED)
        if isinstance(line, Line) and isinstance(line.record, Row)
    }
    reasons = {each.key: each.reason for each in regrading.skipped}
    if not graded:
        why = next(iter(reasons.values()), f"its {RESULTS} has no row")
        raise BadInput(f"none of its trials can be graded: {why}")
    with tempfile.TemporaryDirectory(dir=regrading.folder) as scratch:
        run = RunFolder(Path(scratch))
        for trial in source.trials:
            key, session_id = trial.session.key, content_id(trial.session)
            if row := graded.get(key):
                _copy_files(trial, run.trial(*key), tasks)
                run.append(_labelled(row, session_id, source))
            else:
                run.append(_unscored(trial.session, session_id, reasons[key]))
        for line in source.errors:
            run.append(line.record.model_copy(update={"folder": ""}))
        replaced = [each.path for each in _earlier(source, out)]
        return write_submission(read_run(run.path), out, tasks, replaced)


def _copy_files(trial: StoredTrial, folder: Path, tasks: Mapping[str, Task[Any]]) -> None:
    instance = trial.instance(tasks)
    Project.read(instance, trial.source(instance)).write(folder / PROJECT)
    if (transcript := trial.file(TRANSCRIPT)) and transcript.is_file():
        shutil.copyfile(transcript, folder / TRANSCRIPT)


def _labelled(row: Row, session_id: str, source: StoredRun) -> Row:
    fields = row.model_dump(exclude_unset=True)
    fields["regrade"]["same_words"] = False
    # nurb's own runner has no sandbox.
    stated = {"isolation": "none"} | fields
    ours = {"schema_version": SCHEMA_VERSION, "session_id": session_id}
    return Row.model_validate(stated | ours | {"imported_from": source.path.name})


def _unscored(session: Attempt, session_id: str, reason: str) -> ErrorRow:
    """Reports count it as a trial with no score, where leaving it out would hide it."""
    error = ErrorRow.of(session, during="grading", cause="not_regradable", error=reason, folder="")
    return error.model_copy(update={"session_id": session_id})
