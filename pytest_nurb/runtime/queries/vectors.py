"""build123d's vectors spend ten times as long on their arguments as on their arithmetic."""

import contextlib
from collections.abc import Iterator
from typing import Any

from build123d import Vector
from OCP.gp import gp_Dir, gp_Pnt, gp_Vec

_PLAIN = dict(vars(Vector))
_NUMBERS = int, float
_new = object.__new__


def vector(wrapped: Any) -> Any:
    made = _new(Vector)
    made._wrapped = wrapped
    return made


def vector_to(point: Any) -> Any:
    return vector(gp_Vec(*point.Coord()))


def coordinates(point: Any) -> tuple[float, float, float]:
    """Of anything that build123d takes for a point."""
    x, y, z = (point if type(point) is Vector else Vector(point))._wrapped.Coord()
    return x, y, z


@contextlib.contextmanager
def quick_vectors() -> Iterator[None]:
    """Short cuts for the usual arguments. A part's own code must never run under them."""
    for name, method in _QUICK.items():
        setattr(Vector, name, method)
    try:
        yield
    finally:
        for name in _QUICK:
            setattr(Vector, name, _PLAIN[name])


def _init(self: Any, *given: Any, **named: Any) -> None:
    if not named:
        if len(given) == 3:
            x, y, z = given
            if type(x) in _NUMBERS and type(y) in _NUMBERS and type(z) in _NUMBERS:
                self._wrapped = gp_Vec(x, y, z)
                return
        elif len(given) == 1:
            source = given[0]._wrapped if type(given[0]) is Vector else given[0]
            if type(source) in (gp_Vec, gp_Pnt, gp_Dir):
                self._wrapped = gp_Vec(*source.Coord())
                return
    _PLAIN["__init__"](self, *given, **named)


def _add(self: Any, other: Any) -> Any:
    if type(other) is Vector:
        return vector(self._wrapped.Added(other._wrapped))
    return self.add(other)


def _subtract(self: Any, other: Any) -> Any:
    if type(other) is Vector:
        return vector(self._wrapped.Subtracted(other._wrapped))
    return self.sub(other)


_QUICK = {
    "__init__": _init,
    "__add__": _add,
    "__sub__": _subtract,
    "__mul__": lambda self, scale: vector(self._wrapped.Multiplied(scale)),
    "__neg__": lambda self: vector(self._wrapped.Multiplied(-1.0)),
    "__iter__": lambda self: iter(self._wrapped.Coord()),
    "X": _PLAIN["X"].getter(lambda self: self._wrapped.X()),
    "Y": _PLAIN["Y"].getter(lambda self: self._wrapped.Y()),
    "Z": _PLAIN["Z"].getter(lambda self: self._wrapped.Z()),
    "length": property(lambda self: self._wrapped.Magnitude()),
    "to_pnt": lambda self: gp_Pnt(*self._wrapped.Coord()),
    "dot": lambda self, vec: self._wrapped.Dot(vec._wrapped),
    "cross": lambda self, vec: vector(self._wrapped.Crossed(vec._wrapped)),
    "normalized": lambda self: vector(self._wrapped.Normalized()),
}
