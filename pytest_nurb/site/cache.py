"""What took a CAD kernel to find out. Any number of threads and processes may use it at once."""

import contextlib
import functools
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
    except sqlite3.DatabaseError as error:
        raise BadInput(f"cannot use the cache in {folder}: {error}. It is safe to delete") from None


@functools.cache
def _open(folder: Path) -> diskcache.Cache:
    # Nothing is evicted, since a build reads each part back long after it has saved it.
    return diskcache.Cache(folder, disk=_NoPickles, eviction_policy="none")


class _NoPickles(diskcache.Disk):  # type: ignore[misc]
    """We store only JSON. A pickle is someone else's, and to load it would run their code."""

    def fetch(self, mode: int, *entry: Any) -> Any:
        return b"" if mode == diskcache.core.MODE_PICKLE else super().fetch(mode, *entry)
