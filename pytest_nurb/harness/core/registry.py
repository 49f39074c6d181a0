"""Finding a harness by its name, among ours and those that other packages add."""

import contextlib
import pkgutil
import re
import warnings
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.harness.core.base import Harness, Role

GROUP = "pytest_nurb.harnesses"
_MODULES = pkgutil.iter_modules([str(Path(__file__).parents[1])])
BUILT_IN = sorted(module.name for module in _MODULES if module.name != "core")


@cache
def find_harness(name: str) -> type[Harness]:
    added = [point for point in _added() if point.name == name]
    packages = " and ".join(sorted(point.dist.name for point in added if point.dist))
    if name in BUILT_IN:
        if added:
            clash = f"harness {name!r} is built in, so that of {packages} is ignored. Rename it"
            warnings.warn(clash, stacklevel=1)
        ours: type[Harness] = pkgutil.resolve_name(f"pytest_nurb.harness.{name}:HARNESS")
        return ours
    if not added:
        raise BadInput(f"unknown harness {name!r}. Choose from {', '.join(harness_names())}")
    if len(added) > 1:
        raise BadInput(f"harness {name!r} is defined by {packages}. Uninstall one")
    return _load(added[0], f"harness {name!r} of {packages} ({added[0].value})")


@cache
def installed_harness(name: str) -> type[Harness] | None:
    """For the name in a stored row, which may be that of a harness that is missing or broken."""
    with contextlib.suppress(BadInput):
        return find_harness(name) if name in declared_names() else None
    return None


def role_of(name: str) -> Role:
    return kind.role if (kind := installed_harness(name)) else Harness.role


def declared_names() -> list[str]:
    """With those that are broken, for which `find_harness` says why."""
    return sorted({*BUILT_IN, *(point.name for point in _added())})


def harness_names() -> list[str]:
    return list(filter(installed_harness, declared_names()))


@cache
def _added() -> list[EntryPoint]:
    return list(entry_points(group=GROUP))


def _load(point: EntryPoint, what: str) -> type[Harness]:
    try:
        kind = point.load()
    except (Exception, SystemExit) as error:
        raise BadInput(f"{what} cannot be loaded: {error!r}") from error
    if not (isinstance(kind, type) and issubclass(kind, Harness)):
        raise BadInput(f"{what} is not a subclass of pytest_nurb.harness.Harness")
    missing = [*kind.__abstractmethods__, *(n for n in kind.required if not hasattr(kind, n))]
    if missing:
        raise BadInput(f"{what} must define {', '.join(sorted(missing))}")
    if kind.name != point.name or not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", point.name):
        raise BadInput(f"{what} and its class must have one name, made of a-z, 0-9, _ and -")
    return kind
