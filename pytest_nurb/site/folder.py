"""The folder that a site is written to. Only files that an earlier build wrote are replaced."""

import contextlib
import filecmp
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from pytest_nurb.errors import BadInput
from pytest_nurb.files import read_text, walk, write_whole
from pytest_nurb.output_folder import check_replaceable
from pytest_nurb.runs.exclusive import exclusive, lock_name

MANIFEST = ".pytest-nurb-site.json"
_LOCK = "site"


class _Manifest(BaseModel):
    schema_version: Literal[1] = 1
    files: list[str]


def is_site(folder: Path) -> bool:
    return (folder / MANIFEST).is_file()


def check_usable(out: Path) -> None:
    # A checkout that is ready for a static host holds little more than these.
    others = [p for p in out.glob("*") if not p.name.startswith(".") and p.name != "CNAME"]
    if others and not is_site(out):
        raise BadInput(f"{out} holds other files, such as {others[0].name}. Give an empty folder")
    ours = _written(out)
    check_replaceable(out, ["index.html"], lambda name: name in ours, "site")


@contextlib.contextmanager
def replacing(out: Path) -> Iterator[Path]:
    """Gives a draft folder. The old site stays as it is until the new one is complete."""
    check_usable(out)
    with tempfile.TemporaryDirectory(prefix="nurb-site-") as draft:
        yield Path(draft)
        with exclusive(out, _LOCK):
            _move_in(Path(draft), out)
            (out / lock_name(_LOCK)).unlink(missing_ok=True)


def _move_in(draft: Path, out: Path) -> None:
    new = _files(draft)
    # The manifest may come from a repository, so it counts only for files that really lie here.
    old = _written(out) & _files(out)
    check_replaceable(out, sorted(new), lambda name: name in old, "site")
    for name in sorted(new):
        if (out / name).resolve() != out.resolve() / name:
            raise BadInput(f"{out / name} leads through a link. Remove the link")
    _record(out, old | new)
    for name in new:
        if name not in old or not filecmp.cmp(draft / name, out / name, shallow=False):
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(draft / name, out / name)
    for name in old - new:
        (out / name).unlink()
    _record(out, new)


def _files(folder: Path) -> set[str]:
    found = walk(folder, lambda path: path.name == ".git")
    return {path.relative_to(folder).as_posix() for path in found if not path.is_dir()}


def _written(out: Path) -> set[str]:
    if not is_site(out):
        return set()
    try:
        return set(_Manifest.model_validate_json(read_text(out / MANIFEST)).files)
    except (ValidationError, UnicodeDecodeError):
        said = "is damaged, or is from a later release. Give an empty folder"
        raise BadInput(f"{out / MANIFEST} {said}") from None


def _record(out: Path, names: set[str]) -> None:
    write_whole(out / MANIFEST, _Manifest(files=sorted(names)).model_dump_json(indent=0) + "\n")
