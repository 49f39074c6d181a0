"""Writing Harbor tasks. A folder is replaced only if it is just as an export left it."""

import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from pytest_nurb.export.harbor import image
from pytest_nurb.export.harbor.carried import Files, files_digest
from pytest_nurb.export.harbor.contents import HarborTask
from pytest_nurb.files import walk, write_files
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
    shares_image = any(task.options.docker_image for task in tasks)
    names = [task.name for task in tasks] + [image.FOLDER] * shares_image
    check_replaceable(out, names, lambda name: _is_untouched(out / name), "export")
    with exclusive(out, "export"):
        for task in tasks:
            _write(task.files(), out / task.name, f"{task.project_folder}/parts")
        if shares_image:
            _write(image.image_files(_uploaded_projects(out)), out / image.FOLDER)
    return sorted({file.parent.name for file in out.glob("*/task.toml")} - set(names))


def _uploaded_projects(out: Path) -> Iterator[Files]:
    """Those of earlier exports too, since a loader runs all that the folder holds."""
    for folder in sorted(stamp.with_name("environment") for stamp in out.glob(f"*/{_STAMP}")):
        if folder.is_dir() and not (folder / "Dockerfile").exists():
            yield _files_among(_listed(folder), folder)


def _write(files: Files, folder: Path, empty_folder: str = "") -> None:
    # One level down, where Harbor would not take what a kill leaves for a task.
    drafts = folder.with_name(".exporting")
    shutil.rmtree(drafts, ignore_errors=True)
    (drafts / "new" / empty_folder).mkdir(parents=True)
    write_files(drafts / "new", files)
    for script in (name for name in files if name.endswith(".sh")):
        (drafts / "new" / script).chmod(0o755)
    save(Stamp(digest=files_digest(files)), drafts / "new" / _STAMP)
    if folder.exists():
        folder.rename(drafts / "old")
    (drafts / "new").rename(folder)
    shutil.rmtree(drafts)


def _is_untouched(folder: Path) -> bool:
    try:
        paths = _listed(folder)
        if any(path.is_symlink() for path in (folder, *paths)):
            return False
        files = _files_among(paths, folder)
        return not paths or load(Stamp, folder / _STAMP).digest == files_digest(files)
    except (OSError, ValueError):
        return False


def _listed(folder: Path) -> list[Path]:
    return list(walk(folder, lambda path: path.name in ("__pycache__", ".DS_Store", _STAMP)))


def _files_among(paths: Sequence[Path], folder: Path) -> Files:
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in paths if p.is_file()}
