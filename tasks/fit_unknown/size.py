"""The machine's pegs, the printer and the budget. The instruction states few of these."""

from dataclasses import dataclass, replace

from pytest_nurb.geometry import Point2

PEG_HEIGHT = 8.0
CRUSH = 0.1
"""How far a peg can squeeze a wall."""
GRIP_HEIGHT, GRIP_WALL = 3.0, 1.5
SHIFT = 0.6
"""How far the fitted part may be able to move at any peg."""

CALIPER_ERROR, GAP_ERROR = 0.04, 0.1
PLACE_BY_EYE, DIAMETER_BY_EYE = 0.3, 0.8
IN_REACH = 2
"""How many pegs the calipers reach."""
MISPRINT = 0.3, 0.6
BED, LAYER = 200.0, 0.2
MOST_STRETCH, MOST_SKEW, MOST_SWELL = 0.008, 0.006, 0.2


@dataclass(frozen=True)
class Level:
    pegs: int
    """An even number, since the planted design pairs them."""
    readings: int
    prints: int
    tries: int


LEVELS = (
    Level(pegs=2, readings=24, prints=4, tries=14),
    Level(pegs=4, readings=20, prints=3, tries=12),
    Level(pegs=6, readings=16, prints=3, tries=11),
    Level(pegs=8, readings=12, prints=2, tries=10),
    Level(pegs=10, readings=8, prints=2, tries=10),
)


@dataclass(frozen=True)
class Peg:
    name: str
    centre: Point2
    diameter: float
    in_reach: bool


@dataclass(frozen=True)
class Printer:
    stretch: Point2
    """The share by which it prints too long, along X and along Y."""
    skew: float
    """How far X drifts for each mm of Y."""
    swell: float
    """How far every wall stands out from its place."""


@dataclass(frozen=True)
class Size:
    length: float
    width: float
    height: float
    level: Level
    planted: tuple[Peg, ...]
    sketched: tuple[Peg, ...]
    """The pegs as the picture shows them."""
    printer: Printer
    on_file: tuple[float, ...]
    """The diameters that the forum gives."""
    luck: int
    """Decides the error of each reading."""
    oversize: float = 0.0

    @property
    def pegs(self) -> tuple[Peg, ...]:
        return tuple(replace(peg, diameter=peg.diameter + self.oversize) for peg in self.planted)
