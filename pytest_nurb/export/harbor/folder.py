"""Writing Harbor tasks. A folder is replaced only if it is just as an export left it."""

import hashlib
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.export.harbor.carried import Files, write_files
from pytest_nurb.export.harbor.contents import HarborTask
from pytest_nurb.files import digest, walk
from pytest_nurb.grading.grade import Record
from pytest_nurb.runs.exclusive import exclusive
from pytest_nurb.runs.store import load, save

_STAMP = "export.json"


class Stamp(Record):
    schema_version: int = 1
    digest: str


def write_tasks(tasks: Sequence[HarborTask], out: Path) -> list[str]:
    """Gives the names of the other Harbor tasks that `out` holds."""
    for task in tasks:
        if os.path.lexists(folder := out / task.name) and not _is_untouched(folder):
            raise BadInput(
                f"{folder} was edited since it was exported, or is not ours. "
                "Move it away, or choose another --out"
            )
    with exclusive(out, "export"):
        for task in tasks:
            _write(task.files(), out / task.name)
    there = {file.parent.name for file in out.glob("*/task.toml")}
    return sorted(there - {task.name for task in tasks})


def _write(files: Files, folder: Path) -> None:
    # One level down, where Harbor would not take what a kill leaves for a task.
    drafts = folder.with_name(".exporting")
    shutil.rmtree(drafts, ignore_errors=True)
    (drafts / "new/environment/project/parts").mkdir(parents=True)
    write_files(files, drafts / "new")
    save(Stamp(digest=_digest(files)), drafts / "new" / _STAMP)
    if folder.exists():
        folder.rename(drafts / "old")
    (drafts / "new").rename(folder)
    shutil.rmtree(drafts)


def _is_untouched(folder: Path) -> bool:
    try:
        paths = list(walk(folder, lambda path: path.name in ("__pycache__", ".DS_Store", _STAMP)))
        if any(path.is_symlink() for path in (folder, *paths)):
            return False
        files = {p.relative_to(folder).as_posix(): p.read_bytes() for p in paths if p.is_file()}
        return not paths or load(Stamp, folder / _STAMP).digest == _digest(files)
    except (OSError, ValueError):
        return False


def _digest(files: Files) -> str:
    return digest(*(name + hashlib.sha256(files[name]).hexdigest() for name in sorted(files)))
