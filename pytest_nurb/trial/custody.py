"""Keeping track of a live project, so that it reaches its trial's folder whatever happens."""

import itertools
import shutil
import tempfile
from pathlib import Path

from pytest_nurb.files import read_text, write_whole
from pytest_nurb.trial.workspace import keep_project

_LIVE = "live_project.txt"
_PREFIX = "nurb-trial-"


def place_project(path: Path) -> Path:
    """A place for the trial's live project, away from the checkout and from all results."""
    live = Path(tempfile.mkdtemp(prefix=_PREFIX)).resolve() / "project"
    write_whole(path / _LIVE, str(live))
    return live


def bring_home(path: Path) -> None:
    """Move the live project into the trial's folder, unless that is done or it is lost."""
    if not (note := path / _LIVE).exists():
        return
    live = Path(read_text(note))
    # Only a folder of our own making is ever moved or removed, whatever the note says.
    if live.parent.name.startswith(_PREFIX) and live.parent.is_dir():
        if not (path / "project").exists():
            keep_project(live, path / "project")
        shutil.rmtree(live.parent, ignore_errors=True)
    note.unlink()


def set_aside(path: Path, why: str) -> Path:
    """Free a trial's folder for another attempt, and keep this one beside it."""
    bring_home(path)
    names = (path.with_name(f"{path.name}_{why}_{k}") for k in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))
