"""Plain file work: whole writes, copies that follow no link, and text."""

import contextlib
import hashlib
import itertools
import os
import shutil
import stat
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

# Anything deeper could not be named once it is copied, and would fail every walk.
_LONGEST_PATH = 700


def write_whole(path: Path, text: str) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    with draft.open("w", encoding="utf-8", errors="surrogateescape") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def has_room(folder: Path, wanted: int = 1024 * 1024) -> bool:
    """Whether its disk can take this many more bytes, and a few more files."""
    try:
        disk = os.statvfs(folder)
    except OSError:
        return True
    blocks, files = (disk.f_bavail, disk.f_favail) if os.geteuid() else (disk.f_bfree, disk.f_ffree)
    # Some file systems count neither, and say 0 for the total.
    return (not disk.f_blocks or blocks * disk.f_frsize >= wanted) and (
        not disk.f_files or files > 8
    )


def walk(folder: Path, skip: Callable[[Path], bool] = lambda _: False) -> Iterator[Path]:
    """Folders, regular files and symlinks, parents first. Links are never followed."""
    pending = [folder]
    while pending:
        for path in sorted(pending.pop().iterdir()):
            if len(os.fsencode(path.relative_to(folder))) > _LONGEST_PATH:
                continue
            mode = path.lstat().st_mode
            if (stat.S_ISDIR(mode) or stat.S_ISREG(mode) or stat.S_ISLNK(mode)) and not skip(path):
                yield path
                if stat.S_ISDIR(mode):
                    pending.append(path)


def copy_paths(paths: Iterable[Path], source: Path, target: Path) -> None:
    """Copy what `walk` found. A link stays a link."""
    target.mkdir(parents=True)
    for path in paths:
        copy = target / path.relative_to(source)
        if not path.is_symlink() and path.is_dir():
            copy.mkdir()
        else:
            shutil.copyfile(path, copy, follow_symlinks=False)


def write_files(folder: Path, files: Mapping[str, str | bytes]) -> None:
    for name, content in files.items():
        (file := folder / name).parent.mkdir(parents=True, exist_ok=True)
        # A lone surrogate is then the fault of whatever reads the file, and not ours.
        data = content.encode(errors="surrogatepass") if isinstance(content, str) else content
        file.write_bytes(data)


def remove(folder: Path) -> None:
    """Package caches, for one, are left read-only."""
    shutil.rmtree(folder, ignore_errors=True)
    if folder.is_dir() and not folder.is_symlink():
        with contextlib.suppress(OSError):
            for path in itertools.chain([folder], walk(folder)):
                if not path.is_symlink() and path.is_dir():
                    path.chmod(0o700)
        shutil.rmtree(folder, ignore_errors=True)


def installed_copies(prefix: Path) -> list[Path]:
    """This package, and so its tasks, wherever a Python under `prefix` has it installed."""
    return list(prefix.glob("lib*/python*/*-packages/pytest_nurb"))


def digest(*texts: str) -> str:
    """A short digest that is the same on every platform."""
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:12]


def read_text(path: Path) -> str:
    """A text file, without its BOM and with plain newlines."""
    return path.read_text(encoding="utf-8-sig")


def printable(text: str) -> str:
    """A part's or an agent's words, with nothing that a terminal would act on."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def spreadsheet_text(text: str) -> str:
    """A CSV cell that no spreadsheet will run as a formula."""
    active = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if active else text
