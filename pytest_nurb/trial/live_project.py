"""Keeping track of a live project, so that it reaches its trial's folder whatever happens."""

import contextlib
import errno
import os
import shutil
import tempfile
from pathlib import Path

from pytest_nurb.files import copy_paths, read_text, remove, walk
from pytest_nurb.harness.core.redaction.session import redact_leftover
from pytest_nurb.harness.core.workplace import Place
from pytest_nurb.runs.layout import LIVE_PROJECT, PROJECT

PREFIX = "nurb-trial-"


def new_place(session_id: str) -> Place:
    """Away from the checkout and from all results."""
    return Place(Path(tempfile.mkdtemp(prefix=f"{PREFIX}{session_id[:8]}-")).resolve())


def live_place(path: Path) -> Place | None:
    """Only a folder of our own making is ever moved or removed, whatever the note says."""
    root = Path(read_text(path / LIVE_PROJECT)).parent if (path / LIVE_PROJECT).exists() else Path()
    return Place(root) if root.name.startswith(PREFIX) and root.is_dir() else None


def bring_home(path: Path) -> None:
    """Move the live project into the trial's folder, unless that is done or it is lost."""
    if place := live_place(path):
        redact_leftover(place.project)
        # These first: they hold a copy of the login, and on a full disk they make room.
        remove(place.home)
        remove(place.scratch)
        if not (path / PROJECT).exists():
            _move(place.project, path / PROJECT)
        remove(place.root)
    (path / LIVE_PROJECT).unlink(missing_ok=True)


def set_aside(path: Path, kept: Path) -> None:
    """Free a trial's folder for another attempt, and keep this one beside it."""
    bring_home(path)
    path.rename(kept)


def attempts_aside(path: Path) -> int:
    whys = ("error", "killed", "interrupted")
    return sum(len(list(path.parent.glob(f"{path.name}_{why}_*"))) for why in whys)


def _move(live: Path, kept: Path) -> None:
    """Move the project. A link in it stays a link, and one in its place is not followed."""
    if live.is_symlink() or not live.is_dir():
        kept.mkdir()
        return
    _make_portable(live)
    try:
        live.rename(kept)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        draft = kept.with_name(f".{kept.name}")
        shutil.rmtree(draft, ignore_errors=True)
        copy_paths(walk(live), live, draft)
        draft.rename(kept)


def _make_portable(project: Path) -> None:
    """Make everything readable, and links within the project relative, so that they survive."""
    project.chmod(0o755)
    for path in walk(project):
        with contextlib.suppress(PermissionError):
            if not path.is_symlink():
                path.chmod(path.stat().st_mode | (0o700 if path.is_dir() else 0o600))
            elif (target := path.readlink()).is_relative_to(project):
                path.unlink()
                path.symlink_to(os.path.relpath(target, path.parent))
