"""Writing Harbor tasks. A folder is replaced only if it is just as an export left it."""

import hashlib
import shutil
from collections.abc import Sequence
from pathlib import Path

from pytest_nurb.export.harbor.carried import Files
from pytest_nurb.export.harbor.contents import HarborTask
from pytest_nurb.files import digest, walk, write_files
from pytest_nurb.grading.grade import Record
from pytest_nurb.output_folder import check_replaceable
from pytest_nurb.runs.exclusive import exclusive
from pytest_nurb.runs.store import load, save

_STAMP = "export.json"


class Stamp(Record):
    schema_version: int = 1
    digest: str


def write_tasks(tasks: Sequence[HarborTask], out: Path) -> list[str]:
    """Gives the names of the other Harbor tasks that `out` holds."""
    names = [task.name for task in tasks]
    check_replaceable(out, names, lambda name: _is_untouched(out / name), "export")
    with exclusive(out, "export"):
        for task in tasks:
            _write(task.files(), out / task.name)
    return sorted({file.parent.name for file in out.glob("*/task.toml")} - set(names))


def _write(files: Files, folder: Path) -> None:
    # One level down, where Harbor would not take what a kill leaves for a task.
    drafts = folder.with_name(".exporting")
    shutil.rmtree(drafts, ignore_errors=True)
    (drafts / "new/environment/project/parts").mkdir(parents=True)
    write_files(drafts / "new", files)
    for script in drafts.rglob("*.sh"):
        script.chmod(0o755)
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
