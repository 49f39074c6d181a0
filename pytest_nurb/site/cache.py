"""What took a CAD kernel to find out. Any number of threads and processes may use it at once."""

import contextlib
import functools
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

import diskcache
from pydantic import BaseModel, ValidationError

from pytest_nurb.errors import BadInput
from pytest_nurb.runtime.environment import cache_folder

Model = TypeVar("Model", bound=BaseModel)


def load(key: str, model: type[Model]) -> Model | None:
    """A damaged entry counts as absent."""
    with _entries() as entries, contextlib.suppress(ValidationError):
        return model.model_validate_json(entries.get(key, b""))
    return None


def save(key: str, value: BaseModel) -> None:
    with _entries() as entries:
        entries.set(key, value.model_dump_json().encode(), retry=True)


@contextlib.contextmanager
def _entries() -> Iterator[diskcache.Cache]:
    folder = cache_folder() / "site"
    try:
        with _open(folder) as entries:
            yield entries
    except (sqlite3.DatabaseError, OSError) as error:
        raise BadInput(f"cannot use the cache in {folder}: {error}. It is safe to delete") from None


@functools.cache
def _open(folder: Path) -> diskcache.Cache:
    # An entry can name any file, for diskcache to read or delete, so only its user may write one.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    status = folder.stat()
    if folder.is_symlink() or status.st_uid != os.geteuid() or status.st_mode & 0o022:
        raise PermissionError("it is a link, or another user can write to it")
    folder.chmod(0o700)
    # Nothing is evicted, since a build reads each part back long after it has saved it.
    return diskcache.Cache(folder, disk=_NoPickles, eviction_policy="none")


class _NoPickles(diskcache.Disk):  # type: ignore[misc]
    """We store only JSON. A pickle is someone else's, and to load it would run their code."""

    def fetch(self, mode: int, *entry: Any) -> Any:
        return b"" if mode == diskcache.core.MODE_PICKLE else super().fetch(mode, *entry)
