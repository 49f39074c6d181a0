"""Turning a finished run into a submission. The run itself is only read."""

import json
import os
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pytest_nurb.errors import BadInput
from pytest_nurb.files import remove, walk, write_files
from pytest_nurb.report.tiers import is_imported
from pytest_nurb.runs.extra_seeds import without_extra_seeds
from pytest_nurb.runs.finding import run_folders
from pytest_nurb.runs.layout import ATTEMPT, ERRORS, PROJECT, RESULTS, SUBMISSION
from pytest_nurb.runs.lines import Line, as_line
from pytest_nurb.runs.reader import StoredRun, read_run
from pytest_nurb.runs.rows import ErrorRow, Row
from pytest_nurb.runs.shards import read_selections
from pytest_nurb.runs.store import RunFolder, save
from pytest_nurb.runs.stored_trial import known_tasks
from pytest_nurb.runtime.protocol import MB
from pytest_nurb.submissions import contents
from pytest_nurb.submissions.duplicates import Neighbours
from pytest_nurb.submissions.findings import Finding, damage, listed
from pytest_nurb.submissions.gaps import gaps
from pytest_nurb.submissions.manifest import Manifest
from pytest_nurb.submissions.project_files import submitted_files
from pytest_nurb.submissions.redact.sanitizer import Sanitizer
from pytest_nurb.task import Task
from pytest_nurb.task.selection import stated_instance

# Short of the limit, since redacting can lengthen a file.
_LONGEST = contents.MAX_FILE_MB * MB * 9 // 10
_RESUME = "Run pytest again, into the same --out, to finish it. No session in it is paid twice"


def submit(
    path: Path,
    submissions: Path,
    tasks: Sequence[str] = (),
    notify: Callable[[Finding], None] = lambda _: None,
) -> Path:
    """Gives `submissions/<label>-<id>`. `tasks` are the folders of those not installed."""
    run = _finished_run(path)
    if submissions.resolve().is_relative_to(run.path):
        raise BadInput(f"{submissions} is inside the run. Choose another folder")
    for notice in damage(run):
        notify(notice)
    return write_submission(run, submissions, known_tasks(tasks))


def write_submission(
    run: StoredRun, submissions: Path, tasks: Mapping[str, Task[Any]], replaces: Sequence[Path] = ()
) -> Path:
    """Those that it `replaces` go only once it is whole."""
    files = dict(_files(run, tasks))
    size = sum(min(file.stat().st_size, _LONGEST) for file in files.values())
    if contents.is_too_much(len(files), size):
        raise BadInput(f"{run.path} has more to submit than the limit of {contents.TOTAL_LIMIT}")
    sanitizer = Sanitizer.for_run(run.path, map(_read, files.values()))
    submissions.mkdir(parents=True, exist_ok=True)
    # Beside its place, so that it appears whole or not at all.
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=submissions) as scratch:
        draft = Path(scratch, "submission")
        for name, file in files.items():
            write_files(draft, {name: sanitizer.clean(name, _read(file))})
        rows = sorted(run.lines, key=lambda line: line.record.key)
        for name, lines in ((RESULTS, rows), (ERRORS, run.errors)):
            if lines:
                write_files(draft, {name: sanitizer.clean(name, b"".join(map(_tidied, lines)))})
        manifest = _describe(draft, run)
        for each in replaces:
            remove(each)
        return _place(draft, manifest, submissions)


def _finished_run(path: Path) -> StoredRun:
    folder, *others = found = run_folders([path])
    if others and all(contents.is_published(read_run(each, brief=True)) for each in found):
        raise BadInput(f"each folder in {path} {contents.how_to_import(path)}")
    if others:
        raise BadInput(f"{path} holds several runs. Give one:{listed(found)}")
    if is_imported(folder):
        return read_run(folder)
    if (folder / SUBMISSION).exists():
        raise BadInput(f"{path} is a submission already. Give the run that it was made from")
    if RunFolder(folder).running():
        raise BadInput(f"{folder} is still running. Submit it when pytest has ended")
    if contents.is_published(run := without_extra_seeds(read_run(folder))):
        raise BadInput(f"{path} {contents.how_to_import(path)}")
    planned = {key for note in read_selections(folder) for key in note.trials}
    if absent := planned - {row.key for row in run.rows}:
        raise BadInput(
            f"{folder} lacks {len(absent)} of the {len(planned)} trials that its shards divide. "
            "Finish them, and join them with `pytest-nurb merge`"
        )
    if faults := [*_foreign(run), *gaps(run), *_under_way(run)]:
        said = listed([*damage(run), *faults])
        raise BadInput(f"{folder} is not a finished run:{said}\n{_RESUME}")
    return run


def _foreign(run: StoredRun) -> Iterator[Finding]:
    for line in (*run.lines, *run.errors):
        if line.adapted:
            yield Finding.at(line, contents.misfit(line) or "names no session")


def _under_way(run: StoredRun) -> Iterator[Finding]:
    for folder in (folder for folder in run.folders if not folder.aside):
        if folder.has(ATTEMPT):
            yield Finding(folder.path, "an attempt at it was left unfinished")
        elif not folder.has(PROJECT):
            yield Finding(folder.path, "its project is missing")


def _files(run: StoredRun, tasks: Mapping[str, Task[Any]]) -> Iterator[tuple[str, Path]]:
    """Each one's path in the submission, and in the run."""
    for folder in run.folders:
        for name in contents.attempt_files(folder):
            if (file := folder.path / Path(name).name).is_file() and not file.is_symlink():
                yield name, file
        if not folder.aside:
            key, project = folder.key, folder.path / PROJECT
            if key.task not in tasks:
                raise BadInput(f"unknown task {key.task!r}. Give its folder with --task")
            instance = stated_instance(tasks[key.task], key.seed, key.level)
            for name in submitted_files(instance, project):
                yield f"{key.folder}/{PROJECT}/{name}", project / name


def _tidied(line: Line[Row | ErrorRow]) -> bytes:
    text = as_line(line.record) if contents.misfit(line) else line.text.strip()
    return f"{text}\n".encode()


def _read(path: Path) -> bytes:
    """Of a transcript that is too long for a repository, the lines at either end."""
    size, half = path.stat().st_size, _LONGEST // 2
    with path.open("rb") as file:
        if size <= _LONGEST:
            return file.read()
        head = file.read(half).rpartition(b"\n")[0]
        file.seek(size - half)
        tail = file.read().partition(b"\n")[2]
    note = json.dumps({"type": "left_out", "bytes": size - len(head) - len(tail)})
    return b"\n".join([head, note.encode(), tail])


def _describe(draft: Path, original: StoredRun) -> Manifest:
    """From the clean rows, because a local model's name can be a path."""
    clean = read_run(draft)
    intact = (line.record for line in clean.lines if not line.adapted)
    if {r.session_id: r.key for r in intact} != {r.session_id: r.key for r in original.rows}:
        raise BadInput(
            "redacting would damage the rows: a KEY, TOKEN, SECRET or PASSWORD variable "
            "holds a word that they use. Unset it, and submit again"
        )
    save(manifest := Manifest.of(clean), draft / SUBMISSION)
    return manifest


def _place(draft: Path, manifest: Manifest, submissions: Path) -> Path:
    target = submissions / manifest.name
    earlier = Neighbours().sessions_beside(target)
    if shared := [earlier[each] for each in manifest.sessions.values() if each in earlier]:
        raise BadInput(
            f"{len(shared)} of this run's sessions are in {shared[0]} already. If that is not "
            "merged yet, delete it and submit again. Otherwise run new trials with another --out"
        )
    if not os.path.lexists(target):
        draft.rename(target)
    elif not (target.is_dir() and _holds(target, draft)):
        raise BadInput(
            f"{target} exists, and differs from what this run gives now. "
            "Delete it or move it away, and submit again"
        )
    return target


def _holds(target: Path, draft: Path) -> bool:
    pairs = ((path, target / path.relative_to(draft)) for path in walk(draft) if path.is_file())
    return all(old.is_file() and old.read_bytes() == new.read_bytes() for new, old in pairs)
