"""One part, as data. Its instruction, gauges, reference and selftest cases are all read from this.

The part is everything that its features add, less everything that they cut.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pytest_nurb.geometry import Axis

Length = complex
"""The real part is a coordinate at the stated size. The imaginary part is how far it moves for each
millimetre that the plate grows along the same axis. So sums of lengths follow the parameters."""

Extent = tuple[Length, Length]
Plan = tuple[Extent, Extent]
Corner = tuple[Length, Length]

PARAMETERS = "length", "width", "thickness"
FLEX = 2.0, 2.0, 0.5
"""How far a probe may move each parameter."""

NARROW_MISS = 0.35
"""The furthest that a face can be off while the part still works."""

BEYOND = 1.0
"""How far a feature is sunk into its host, or a cut runs out into the air."""


class Rounded(NamedTuple):
    """A rectangle. A large enough radius makes it a slot or a circle."""

    u: Extent
    v: Extent
    radius: float = 0


class Polygon(NamedTuple):
    corners: Sequence[Corner]


class Teardrop(NamedTuple):
    centre: Corner
    radius: float


Outline = Rounded | Polygon | Teardrop


class Prism(NamedTuple):
    """An outline across an axis, drawn out along it."""

    axis: Axis
    extent: Extent
    outline: Outline
    hollow: Outline | None = None


class Feature(NamedTuple):
    name: str
    kind: str
    sentence: str
    prisms: Sequence[Prism]
    cut: bool = False


class Description(NamedTuple):
    purpose: str
    stated: tuple[float, float, float]
    """The value of each parameter."""
    features: Sequence[Feature]
    """The plate first, and each host before whatever stands on it or is cut from it."""


@dataclass(frozen=True)
class Size:
    length: float
    width: float
    thickness: float
    description: Description = field(repr=False, hash=False)


def around(centre: Length, size: float) -> Extent:
    return centre - size / 2, centre + size / 2


def middle(extent: Extent) -> Length:
    return (extent[0] + extent[1]) / 2


def between(one: Length, other: Length) -> Extent:
    return (one, other) if one.real < other.real else (other, one)


def circle(centre: Corner, diameter: float) -> Rounded:
    return Rounded(around(centre[0], diameter), around(centre[1], diameter), diameter / 2)


def centre_of(plan: Plan) -> Corner:
    return middle(plan[0]), middle(plan[1])
