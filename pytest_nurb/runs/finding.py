"""Finding runs and submissions, in our layout or the published one."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.runs.layout import ATTEMPT_FOLDERS, SESSION
from pytest_nurb.runs.layout import ERRORS as ERRORS
from pytest_nurb.runs.layout import REGRADED as REGRADED
from pytest_nurb.runs.layout import RESULTS as RESULTS

SESSIONS = f"{ATTEMPT_FOLDERS}/{SESSION}"


def run_folders(paths: Sequence[Path]) -> list[Path]:
    """Each once. Raises `BadInput`, naming every path that holds no run."""
    found = {path: list(runs_in(path)) for path in paths}
    if bad := [_why_none(path) for path, folders in found.items() if not folders]:
        raise BadInput("\n".join(bad))
    return list(dict.fromkeys(folder.resolve() for each in found.values() for folder in each))


def runs_in(path: Path) -> Iterator[Path]:
    if path.name == RESULTS and path.is_file():
        yield path.parent
    for name, subfolders, files in os.walk(path):
        if RESULTS in files or ERRORS in files or any(Path(name).glob(SESSIONS)):
            yield Path(name)
        # Not into trials, where an agent may have left files of any name.
        subfolders[:] = sorted(
            each for each in subfolders if not re.match(r"\.|trial_\d|node_modules$", each)
        )


def _why_none(path: Path) -> str:
    if not path.exists():
        return f"{path} does not exist"
    if run := next((each for each in path.resolve().parents if (each / RESULTS).is_file()), None):
        return f"{path} is only part of a run. Give the run's folder, {run}"
    return f"{path} holds no run: there is no {RESULTS} in it or below it"
