"""Finding runs and submissions, in our layout or the published one."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.runs.attempt_folder import attempt_folders
from pytest_nurb.runs.layout import (
    ATTEMPT,
    ERRORS,
    MERGED,
    RESULTS,
    SESSION,
    SHARD,
)

_LEVEL = re.compile(r"level_\d+")
_HOLDS_NO_RUN = re.compile(r"\.|trial_\d|node_modules$")


def run_folders(paths: Sequence[Path], without: Path | None = None) -> list[Path]:
    """Each once. Raises `BadInput`, naming every path that holds no run."""
    found = {path: list(runs_in(path, without)) for path in paths}
    if bad := [_why_none(path) for path, folders in found.items() if not folders]:
        raise BadInput("\n".join(bad))
    return list(dict.fromkeys(folder for each in found.values() for folder in each))


def runs_in(path: Path, without: Path | None = None) -> Iterator[Path]:
    if path.name == RESULTS and path.is_file():
        yield path.parent.resolve()
    for name, subfolders, _ in os.walk(path.resolve()):
        if is_run(folder := Path(name)):
            yield folder
            # Its tasks' folders hold trials, and to search thousands of those is slow.
            subfolders[:] = [each for each in subfolders if not _holds_trials(folder / each)]
        # Not into trials, where an agent may have left files of any name.
        wanted = (each for each in subfolders if not _HOLDS_NO_RUN.match(each))
        subfolders[:] = sorted(each for each in wanted if folder / each != without)


def _holds_trials(folder: Path) -> bool:
    below = ("seed_*/trial_*", "level_*/seed_*/trial_*")
    return any(next(folder.glob(each), None) for each in below) and not is_run(folder)


def is_run(folder: Path) -> bool:
    if any(os.path.lexists(folder / name) for name in (RESULTS, ERRORS, SHARD, MERGED)):
        return True
    # A crash can come before any of those is written.
    begun = (each for each in attempt_folders(folder) if not each.aside)
    # Seen from a task's folder, its levels look like tasks.
    ours = (each for each in begun if not _LEVEL.fullmatch(each.key.task) or each.attempt)
    return any(each.has(SESSION) or each.has(ATTEMPT) for each in ours)


def _why_none(path: Path) -> str:
    if not path.exists():
        return f"{path} does not exist"
    if run := next((each for each in path.resolve().parents if (each / RESULTS).is_file()), None):
        return f"{path} is only part of a run. Give the run's folder, {run}"
    return f"{path} holds no run: there is no {RESULTS} in it or below it"
