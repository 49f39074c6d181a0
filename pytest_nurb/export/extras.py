"""Importing a library that only an extra installs."""

import contextlib
from collections.abc import Iterator


@contextlib.contextmanager
def needing(extra: str) -> Iterator[None]:
    """Around an adapter's imports."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{error}. This adapter needs the `{extra}` extra: "
            f"in a clone of pytest-nurb, run pip install '.[{extra}]'",
            name=error.name,
        ) from error
