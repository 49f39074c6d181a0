"""The project that an agent is given, and keeping what it left there."""

import contextlib
import errno
import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from pytest_nurb import files as plain_files
from pytest_nurb.files import copy_paths, read_text, walk
from pytest_nurb.task import Instance
from pytest_nurb.task.prompt import prompt as prompt
from pytest_nurb.task.prompt import starting_files


def write_files(project: Path, files: Mapping[str, str]) -> None:
    (project / "parts").mkdir(parents=True, exist_ok=True)
    plain_files.write_files(project, files)


def create_project(project: Path, instance: Instance, skill: Path) -> None:
    write_files(project, starting_files(instance, read_text(skill)))


def keep_project(live: Path, kept: Path) -> None:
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
