"""A command replaces only what it wrote itself."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from pytest_nurb.errors import BadInput


def check_replaceable(
    out: Path, names: Iterable[str], is_ours: Callable[[str], bool], command: str
) -> None:
    """Raises `BadInput` unless `out` can be a folder, and each name in it is free or ours."""
    if out.exists() and not out.is_dir():
        raise BadInput(f"{out} is not a folder. Choose another --out")
    for name in names:
        if os.path.lexists(out / name) and not is_ours(name):
            raise BadInput(
                f"{out / name} was edited, or is not from an earlier {command}. "
                "Move it away, or choose another --out"
            )
