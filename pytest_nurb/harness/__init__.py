"""The agents that can be measured. Each public module here defines one, as `HARNESS`."""

import importlib
import pkgutil
from typing import TYPE_CHECKING

from pytest_nurb.errors import BadInput

if TYPE_CHECKING:
    from pytest_nurb.harness._base import Harness


def harness_names() -> list[str]:
    return sorted(m.name for m in pkgutil.iter_modules(__path__) if not m.name.startswith("_"))


def find_harness(name: str) -> "type[Harness]":
    if name not in harness_names():
        raise BadInput(f"unknown harness {name!r}. Choose from {', '.join(harness_names())}")
    harness: type[Harness] = importlib.import_module(f"{__name__}.{name}").HARNESS
    return harness
