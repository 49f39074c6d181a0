"""A folder of runs as one .tar.gz that can leave the machine, and can still be resumed."""

import io
import os
import tarfile
from dataclasses import dataclass, field
from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.files import walk
from pytest_nurb.grading.project import irrelevant
from pytest_nurb.runs.layout import LOCKS, PROJECT
from pytest_nurb.runtime.protocol import MB
from pytest_nurb.submissions.redact.credentials import REDACTED, own_secrets
from pytest_nurb.submissions.redact.sanitizer import Sanitizer

MAX_FILE_MB = 512


@dataclass
class Packed:
    files: int = 0
    redacted: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def pack(folder: Path, archive: Path) -> Packed:
    """Links stay links. What no grade reads, such as .git, is left out: it may hide a key."""
    if not folder.is_dir():
        raise BadInput(f"{folder} is not a folder")
    if os.path.lexists(archive):
        raise BadInput(f"{archive} exists. Choose another --out")
    paths = list(walk(folder, lambda path: path.name == LOCKS or _is_unwanted(path)))
    sanitizer, packed = Sanitizer(secrets=own_secrets(), keeps_paths=True), Packed()
    archive.parent.mkdir(parents=True, exist_ok=True)
    draft = archive.with_name(f".{archive.name}.{os.getpid()}")
    try:
        with tarfile.open(draft, "w:gz", compresslevel=3) as tar:
            for path in paths:
                name = _redacted_name(path.relative_to(folder), sanitizer)
                _add(tar, path, name, sanitizer, packed)
        draft.replace(archive)
    finally:
        draft.unlink(missing_ok=True)
    return packed


def _is_unwanted(path: Path) -> bool:
    # A project stays even if its agent made a venv of it.
    return not path.is_symlink() and path.name != PROJECT and irrelevant(path)


def _add(tar: tarfile.TarFile, path: Path, name: str, sanitizer: Sanitizer, packed: Packed) -> None:
    member, status, data = tarfile.TarInfo(name), path.lstat(), b""
    member.mtime, member.mode = int(status.st_mtime), status.st_mode & 0o777
    if path.is_symlink():
        member.type, member.linkname = tarfile.SYMTYPE, _redacted_name(path.readlink(), sanitizer)
    elif path.is_dir():
        member.type = tarfile.DIRTYPE
    elif status.st_size > MAX_FILE_MB * MB:
        packed.left_out.append(name)
        return
    else:
        data = sanitizer.clean(name, original := path.read_bytes())
        if path.suffix == ".xml":
            data = data.replace(REDACTED, b"&lt;redacted&gt;")
        member.size = len(data)
        packed.files += 1
        packed.redacted += [name] * (data != original)
    tar.addfile(member, io.BytesIO(data))


def _redacted_name(path: Path, sanitizer: Sanitizer) -> str:
    return os.fsdecode(sanitizer.clean("", os.fsencode(path)))
