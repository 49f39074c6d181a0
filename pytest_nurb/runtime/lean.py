"""Starting a server without the libraries that its kernel imports and few jobs use.

Nothing is imitated. A job that touches one of them is given up, and the host runs it again on a
server that has loaded them all.
"""

import contextlib
import os
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, NoReturn

from pytest_nurb.runtime.protocol import NEEDS_ALL, RESULT_FD

_USES = (
    *("call", "getitem", "iter", "len", "bool", "int", "float", "index", "str", "repr", "format"),
    *("eq", "hash", "instancecheck", "subclasscheck", "mro_entries", "or", "ror", "setattr", "dir"),
)


class _Importer:
    """Gives stand-ins while the server loads, and afterwards gives up on meeting their like."""

    def __init__(self, packages: Sequence[str]) -> None:
        self.packages, self.loading = packages, True
        self.server, self.path = os.getpid(), sys.path[:]

    def leaves_out(self, name: str) -> bool:
        return any(f"{name}.".startswith(f"{package}.") for package in self.packages)

    def find_spec(self, name: str, path: object = None, _: object = None) -> ModuleSpec | None:
        left_out = self.leaves_out(name)
        if self.loading:
            return ModuleSpec(name, self, is_package=True) if left_out else None  # type: ignore[arg-type]
        if left_out or (path is None and self._is_hidden(name)):
            give_up()
        return None

    def _is_hidden(self, name: str) -> bool:
        """A project's module cannot hide a library that is loaded, as this one may have been."""
        added = [entry for entry in sys.path if entry not in self.path]
        return bool(PathFinder.find_spec(name, added) and PathFinder.find_spec(name, self.path))

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Module(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


_importer: _Importer | None = None


def _attribute(_: object, name: str) -> Any:
    if _importer and not _importer.loading:
        give_up()
    if name.startswith("__"):
        raise AttributeError(name)
    return _StandIn()


class _Module(ModuleType):
    __getattr__ = _attribute


class _StandIn:
    """For a name in a library that is left out. It can be stored, and stand in an annotation."""

    __getattr__ = _attribute

    def __call__(self, *_: object, **__: object) -> NoReturn:
        give_up()

    def __or__(self, _: object) -> Any:
        return Any

    __ror__ = __or__


@contextlib.contextmanager
def leaving_out(packages: Sequence[str]) -> Iterator[None]:
    """Around a server's imports."""
    global _importer
    if not packages:
        yield
        return
    sys.meta_path.insert(0, _importer := _Importer(packages))
    yield
    for name in list(filter(_importer.leaves_out, sys.modules)):
        del sys.modules[name]
    for use in _USES:
        setattr(_StandIn, f"__{use}__", _StandIn.__call__)
    _importer.loading = False


def is_lean() -> bool:
    return _importer is not None


def give_up() -> NoReturn:
    """It says so in the result, because this may be a process that the job started."""
    if _importer and os.getpid() == _importer.server:
        raise ImportError(f"the server itself needs one of {', '.join(_importer.packages)}")
    with contextlib.suppress(OSError):
        os.write(RESULT_FD, NEEDS_ALL)
    os._exit(1)
