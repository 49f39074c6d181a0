"""Axes, intervals, boxes, and the tolerances that every measurement shares."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

Point = tuple[float, float, float]
Point2 = tuple[float, float]

TOLERANCE = 0.05
"""How far a stated length may be off."""

CHORD = 0.002
"""How far the measured surface may lie from the B-rep, on curved faces."""

STRAY = 2 * CHORD
"""How far an edge may lie from a face whose facets had to be split, unless a task allows more."""

PLAY = TOLERANCE + 2.5 * CHORD
"""The tolerance as applied: faceting on both sides of a hole must never cost a part its pass."""

POLISH = 1.2
"""The largest polish allowed. nurb's doctrine says 1.0, but three of those at a corner leave a
face small enough for its `sliver` rule."""

ASIDE = 0.00137
"""How far outside a face to put a plane that follows it: on none that anyone would draw."""


class Axis(IntEnum):
    X = 0
    Y = 1
    Z = 2

    @property
    def across(self) -> tuple["Axis", "Axis"]:
        """The coordinates of a section cut across this axis: (y, z), (x, z) or (x, y)."""
        first, second = (axis for axis in Axis if axis is not self)
        return first, second

    def point(self, along: float, across: Sequence[float]) -> Point:
        coordinates = [float(across[0]), float(across[1])]
        coordinates.insert(self, float(along))
        return coordinates[0], coordinates[1], coordinates[2]


X, Y, Z = Axis


class Facing(NamedTuple):
    axis: Axis
    sign: int


UP, DOWN = Facing(Z, 1), Facing(Z, -1)
FRONT, BACK = Facing(X, 1), Facing(X, -1)


class Span(NamedTuple):
    low: float
    high: float

    @classmethod
    def between(cls, a: float, b: float) -> "Span":
        return cls(min(a, b), max(a, b))

    @classmethod
    def around(cls, middle: float, size: float) -> "Span":
        return cls(middle - size / 2, middle + size / 2)

    @property
    def size(self) -> float:
        return self.high - self.low

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    def inset(self, by: float) -> "Span":
        return Span(self.low + by, self.high - by)

    def end(self, sign: int) -> float:
        return self.high if sign > 0 else self.low

    def at(self, fraction: float) -> float:
        return self.low + fraction * self.size


@dataclass(frozen=True)
class Box:
    x: Span
    y: Span
    z: Span

    @classmethod
    def from_bounds(cls, bounds: Sequence[float]) -> "Box":
        return cls(*(Span(bounds[axis], bounds[axis + 3]) for axis in Axis))

    def along(self, axis: Axis) -> Span:
        return (self.x, self.y, self.z)[axis]

    @property
    def middle(self) -> Point:
        return self.x.middle, self.y.middle, self.z.middle

    def inset(self, by: float) -> "Box":
        return Box(self.x.inset(by), self.y.inset(by), self.z.inset(by))

    def but(self, **spans: Span) -> "Box":
        """This box with some of `x`, `y` and `z` replaced."""
        return replace(self, **spans)
