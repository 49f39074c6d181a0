"""Joining shards into the runs that they would have been without `--shard`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.files import write_whole
from pytest_nurb.runs.finding import is_run, run_folders
from pytest_nurb.runs.layout import DUPLICATES, LIVE_PROJECT, LOCKS, MERGED, Key
from pytest_nurb.runs.lines import write_lines
from pytest_nurb.runs.merge.completeness import gaps, had_no_share, joined
from pytest_nurb.runs.merge.folders import Placed, bring_others, choose, place
from pytest_nurb.runs.merge.lines import foreign_errors, foreign_rows, joined_errors
from pytest_nurb.runs.merge.sources import Source, read_source
from pytest_nurb.runs.rows import Row
from pytest_nurb.runs.shards import MergeNote
from pytest_nurb.runs.store import RunFolder

_SETTINGS = ("harness_version", "nurb_version", "timeout_s")


@dataclass(frozen=True)
class Merged:
    run: RunFolder
    rows: list[Row]
    unscored: list[Key]
    """The trials that have no score."""
    gaps: list[str]
    notices: list[str]


def merge_runs(paths: Sequence[Path], out: Path) -> list[Merged]:
    """Raises `BadInput`, before anything is written, if any input cannot be merged."""
    out = out.resolve()
    if out.exists() and (not out.is_dir() or is_run(out)):
        raise BadInput(f"--out {out} must be a folder that holds runs, such as results")
    found = run_folders(paths, without=out)
    # A run inside another comes along with that one's files.
    folders = [folder for folder in found if not set(folder.parents) & set(found)]
    sources, shards = list(map(read_source, folders)), defaultdict(list)
    # A shard that got no trial has nothing to say whose it is, and nothing to add.
    busy = [s for s in sources if s.label or s.run.foreign or not had_no_share(s.selections)]
    for source in busy or sources:
        shards[out / (source.label or source.path.name)].append(source)
    for target in shards:
        _check_target(target, folders)
    return [_merge(RunFolder(target), shards[target]) for target in sorted(shards)]


def _check_target(target: Path, sources: Iterable[Path]) -> None:
    if target.is_symlink():
        raise BadInput(f"{target} is a link, which merge does not follow. Choose another --out")
    for source in sources:
        if target.is_relative_to(source) or source.is_relative_to(target):
            raise BadInput(
                f"merging into {target} would change the input {source}. Choose another --out, "
                "or leave that input out: what --out holds already is kept"
            )
    if target.exists():
        begun = target.is_dir() and (is_run(target) or (target / LOCKS).is_dir())
        if not begun and (not target.is_dir() or any(target.iterdir())):
            raise BadInput(f"{target} exists and is not a run. Choose another --out")
        if (label := read_source(target).label) not in (None, target.name):
            raise BadInput(f"{target} holds the sessions of {label}. Choose another --out")


def _merge(run: RunFolder, sources: Sequence[Source]) -> Merged:
    with run.lock("rows"):
        runs = [read_source(run.path), *sources]
        notes = joined(note for each in runs for note in each.selections)
        if notes:  # first, so that no interrupted merge passes for a whole one
            write_whole(run.path / MERGED, MergeNote(selections=notes).model_dump_json() + "\n")
        attempts = choose(runs[0], sources)
        place(run, attempts)
        notices = [notice for source in sources for notice in bring_others(run, source)]
        write_lines(run.unreadable, dict.fromkeys(t for each in runs for t in each.unreadable))
        errors = joined_errors(run.path, runs, attempts)
        write_lines(run.errors, [*foreign_errors(runs), *(line.text for line in errors)])
        foreign, repeated = foreign_rows(runs)
        counting = [each.row for each in attempts if each.row and not each.aside]
        set_aside = [each.row.text for each in attempts if each.row and each.aside]
        write_lines(run.path / DUPLICATES, [*repeated, *set_aside])
        write_lines(run.results, [*foreign, *(line.text for line in counting)])
    rows = [line.record for line in counting]
    wanted = {key for note in notes for key in note.trials} | {each.best.key for each in attempts}
    wanted |= {line.record.key for line in errors if not line.adapted}
    missing = wanted - {row.key for row in rows}
    ungraded = {each.best.key for each in attempts if each.best.finished and not each.aside}
    notices += [*(n for each in runs for n in each.notices()), *_notices(run, attempts, rows)]
    if repeated:
        notices.append(f"Another tool's rows repeat a trial. The later given are in {DUPLICATES}")
    if len({tuple(note.trials) for note in notes}) > 1:
        notices.append("The shards were given different selections. Every trial of each is wanted")
    unscored = sorted(missing)
    return Merged(run, rows, unscored, list(gaps(missing, missing & ungraded, notes)), notices)


def _notices(run: RunFolder, attempts: Sequence[Placed], rows: Sequence[Row]) -> Iterator[str]:
    for each in attempts:
        name, source = each.best.key, each.best.folder
        if each.aside == "duplicate":
            kept = each.folder.name if each.folder else DUPLICATES
            yield f"{name} ran twice. The first to start counts, and the other is kept in {kept}"
        if source and not source.is_relative_to(run.path) and (source / LIVE_PROJECT).exists():
            yield (
                f"{name} was cut short, and its project is still on its shard's machine. "
                "Repeating that shard's command there may save the session"
            )
    for setting in _SETTINGS:
        if len(values := {str(getattr(row, setting)) for row in rows}) > 1:
            yield f"The rows differ in {setting}: {', '.join(sorted(values))}"
