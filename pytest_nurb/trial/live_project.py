"""Keeping track of a live project, so that it reaches its trial's folder whatever happens."""

import tempfile
from pathlib import Path

from pytest_nurb.files import read_text, remove, write_whole
from pytest_nurb.harness.core.workplace import Place
from pytest_nurb.runs.layout import LIVE_PROJECT, PROJECT
from pytest_nurb.trial.workspace import keep_project

PREFIX = "nurb-trial-"


def new_place(session_id: str) -> Place:
    """Away from the checkout and from all results."""
    return Place(Path(tempfile.mkdtemp(prefix=f"{PREFIX}{session_id[:8]}-")).resolve())


def place_project(path: Path, session_id: str) -> Place:
    place = new_place(session_id)
    write_whole(path / LIVE_PROJECT, str(place.project))
    return place


def live_place(path: Path) -> Place | None:
    """Only a folder of our own making is ever moved or removed, whatever the note says."""
    root = Path(read_text(path / LIVE_PROJECT)).parent if (path / LIVE_PROJECT).exists() else Path()
    return Place(root) if root.name.startswith(PREFIX) and root.is_dir() else None


def bring_home(path: Path) -> None:
    """Move the live project into the trial's folder, unless that is done or it is lost."""
    if place := live_place(path):
        # These first: they hold a copy of the login, and on a full disk they make room.
        remove(place.home)
        remove(place.scratch)
        if not (path / PROJECT).exists():
            keep_project(place.project, path / PROJECT)
        remove(place.root)
    (path / LIVE_PROJECT).unlink(missing_ok=True)


def set_aside(path: Path, kept: Path) -> None:
    """Free a trial's folder for another attempt, and keep this one beside it."""
    bring_home(path)
    path.rename(kept)


def attempts_aside(path: Path) -> int:
    whys = ("error", "killed", "interrupted")
    return sum(len(list(path.parent.glob(f"{path.name}_{why}_*"))) for why in whys)
