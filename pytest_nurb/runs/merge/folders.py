"""Bringing every attempt's folder into a merged run, once.

An attempt is known by its session's id and not by its folder's name, and each folder arrives by one
rename. So a merge that is cut short at any point is finished by the same command.
"""

import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pytest_nurb.files import copy_paths, remove, walk
from pytest_nurb.runs.layout import LIVE_PROJECT, PROJECT, Key, name_aside
from pytest_nurb.runs.lines import Line
from pytest_nurb.runs.merge.sources import Copy, Source, contents_digest
from pytest_nurb.runs.revisions import task_revision
from pytest_nurb.runs.rows import Row
from pytest_nurb.runs.store import RunFolder
from pytest_nurb.runs.stored_trial import known_tasks


@dataclass
class Placed:
    """One attempt, and where it goes in the merged run."""

    best: Copy
    """The copy that has got furthest."""
    row: Line[Row] | None
    folder: Path | None
    """Where the merged run has it."""
    aside: str | None


def choose(target: Source, sources: Sequence[Source]) -> list[Placed]:
    """Of several sessions for one trial, the first to start counts. Scores play no part."""
    ours = {copy.folder for copy in target.copies}
    by_trial: defaultdict[Key, list[Placed]] = defaultdict(list)
    for copies in _by_session([copy for run in (target, *sources) for copy in run.copies]):
        best = _furthest(copies)
        row = best.row or next((copy.row for copy in copies if copy.row), None)
        folder = next((copy.folder for copy in copies if copy.folder and copy.folder in ours), None)
        aside = None if best.aside == "duplicate" else best.aside
        if any(copy.aside == "outdated" for copy in copies):
            aside = "outdated"
        by_trial[best.key].append(Placed(best, row, folder, aside))
    for attempts in by_trial.values():
        for later in sorted((each for each in attempts if not each.aside), key=_precedence)[1:]:
            unfinished = "interrupted" if later.best.attempt else "outdated"
            later.aside = "duplicate" if _can_count(later.best) else unfinished
    return [each for key in sorted(by_trial) for each in by_trial[key]]


def place(run: RunFolder, attempts: Sequence[Placed]) -> None:
    # Those that leave a trial's own folder go before those that take one.
    for each in sorted(attempts, key=lambda each: (not each.aside, not each.folder)):
        if not (source := each.best.folder):
            continue
        own = run.trial(*each.best.key)
        if source != each.folder:
            each.folder = each.folder or _free_place(own, each.aside, source.name)
            _bring(source, each.folder, run)
        assert each.folder
        fits = f"{own.name}_{each.aside}_" in each.folder.name if each.aside else each.folder == own
        if not fits:
            each.folder = each.folder.rename(_free_place(own, each.aside, source.name))


def bring_others(run: RunFolder, source: Source) -> Iterator[str]:
    """Whatever else a run holds. Says what had to take another name."""
    for path in source.others:
        wanted, contents = run.path / path.relative_to(source.path), contents_digest(path)
        wanted.parent.mkdir(parents=True, exist_ok=True)
        alike = [
            p for p in wanted.parent.iterdir() if p.name.split("_duplicate_")[0] == wanted.name
        ]
        if contents not in map(contents_digest, filter(Path.exists, {wanted, *alike})):
            _bring(
                path, kept := name_aside(wanted, "duplicate") if wanted.exists() else wanted, run
            )
            if kept != wanted:
                yield f"{path} differs from {wanted}, and is kept as {kept.name}"


def _by_session(copies: Sequence[Copy]) -> list[list[Copy]]:
    named = {copy.contents: copy for copy in copies if copy.contents and copy.attempt}
    sessions = defaultdict(list)
    for copy in copies:
        if copy.contents in named and not copy.attempt:
            copy = replace(named[copy.contents], folder=copy.folder, aside=copy.aside)
        sessions[copy.key, copy.session_id].append(copy)
    return list(sessions.values())


def _furthest(copies: Sequence[Copy]) -> Copy:
    """Of equals, the first: what the merged run has already stays."""
    regraded = len({each.row.record.benchmark_revision for each in copies if each.row}) > 1

    def progress(copy: Copy) -> tuple[bool, ...]:
        project = bool(copy.folder and (copy.folder / PROJECT).is_dir())
        current = regraded and copy.row is not None and _is_current(copy.row.record)
        settled = not copy.finished and copy.aside is not None
        grade = bool(copy.row), current, bool(copy.row and copy.row.number)
        return bool(copy.folder), copy.finished, project, *grade, settled

    return max(copies, key=progress)


def _is_current(row: Row) -> bool:
    task = known_tasks([]).get(row.task)
    agent = row.harness, row.skill, row.nurb_requirement
    today = task_revision(task, *agent) if task else None
    return row.benchmark_revision == today


def _can_count(copy: Copy) -> bool:
    """A finished session whose project never reached its folder can have no grade."""
    return bool(copy.row or (copy.finished and copy.folder and (copy.folder / PROJECT).is_dir()))


def _precedence(each: Placed) -> tuple[bool, bool, bool, bool, str, str]:
    copy = each.best
    started = copy.attempt.started_at if copy.attempt else ""
    lacks = not _can_count(copy), not copy.finished, not copy.folder, not copy.attempt
    return *lacks, started, copy.session_id


def _free_place(own: Path, aside: str | None, name: str) -> Path:
    if not aside:
        return own
    keeps_name = name.startswith(f"{own.name}_{aside}_") and not own.with_name(name).exists()
    return own.with_name(name) if keeps_name else name_aside(own, aside)


def _bring(source: Path, place: Path, run: RunFolder) -> None:
    """What is in its place can only be an earlier state of the same session, or nothing visible."""
    remove(drafts := run.path / ".merging")
    drafts.mkdir()
    if source.is_dir():
        # That note points outside the run, at a project that only the shard itself may take.
        paths = list(walk(source, lambda path: path == source / LIVE_PROJECT))
        copy_paths(paths, source, drafts / "new")
        for file in (path for path in paths if not path.is_symlink() and path.is_file()):
            shutil.copystat(file, drafts / "new" / file.relative_to(source))
    else:
        shutil.copy2(source, drafts / "new")
    place.parent.mkdir(parents=True, exist_ok=True)
    if place.exists():
        place.rename(drafts / "old")
    (drafts / "new").rename(place)
    remove(drafts)
