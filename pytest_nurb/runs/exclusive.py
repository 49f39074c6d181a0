"""One command at a time in a folder."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from pytest_nurb.errors import BadInput


def lock_name(command: str) -> str:
    return f".{command}.lock"


@contextlib.contextmanager
def exclusive(folder: Path, command: str) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        held = FileLock(folder / lock_name(command)).acquire(blocking=False)
    except Timeout:
        raise BadInput(f"another {command} is writing to {folder}. Wait for it to end") from None
    except OSError as error:
        raise BadInput(f"cannot write to the folder {folder}: {error.strerror}") from error
    with held:
        yield
