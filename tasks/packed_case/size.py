"""What an instance asks for. Nothing here tells where anything was planted."""

from dataclasses import dataclass

TOLERANCE = 0.15
"""How far a printed surface may lie from the model."""
AISLE = 2.0
"""Between components that lie side by side."""
WIRE = 1.2


@dataclass(frozen=True)
class Plug:
    kind: str
    width: float
    height: float


@dataclass(frozen=True)
class Component:
    name: str
    length: float
    width: float
    height: float
    plug: Plug | None = None
    """It goes into the middle of an end, which is `width` wide."""


@dataclass(frozen=True)
class Cable:
    one: str
    other: str
    length: float


@dataclass(frozen=True)
class KeepOut:
    component: str
    why: str
    away_from: tuple[str, ...]
    distance: float


@dataclass(frozen=True)
class Size:
    wall: float
    length: float
    width: float
    height: float
    """The limits on the outer size, less two walls."""
    components: tuple[Component, ...]
    cables: tuple[Cable, ...]
    keep_outs: tuple[KeepOut, ...]

    @property
    def count(self) -> int:
        return len(self.components)
