"""The machines' pegs, the printer and the budget. The instruction states few of these."""

from dataclasses import dataclass, replace

from pytest_nurb.geometry import Point2, Span

PEG_HEIGHT = 8.0
CRUSH = 0.2
"""How far a peg can squeeze a wall."""
GRIP_HEIGHT = 3.0
RING = Span(0.5, 2.0)
"""How far beyond a peg's outline the plate must be solid."""
OVERSIZE = Span(-0.7, 0.2)

CALIPER_ERROR, GAP_ERROR = 0.03, 0.1
PLACE_BY_EYE, DIAMETER_BY_EYE = 0.3, 0.8
MISPRINT = 0.3, 0.6
BED, LAYER = 200.0, 0.2
MOST_STRETCH, MOST_SKEW, MOST_SWELL = 0.008, 0.006, 0.2


@dataclass(frozen=True)
class Level:
    machines: int
    pegs: int
    """On each machine."""
    hidden: int
    """How many machines have a peg that the calipers cannot reach."""
    fill: float
    """The share of the plate that the planted sockets take, each with its half of the walls."""
    readings_each: int
    """For each machine. They may be spent on any."""
    prints: int
    tries: int

    @property
    def readings(self) -> int:
        return self.machines * self.readings_each


LEVELS = (
    Level(machines=1, pegs=3, hidden=1, fill=0.08, readings_each=60, prints=6, tries=24),
    Level(machines=3, pegs=4, hidden=2, fill=0.25, readings_each=30, prints=5, tries=22),
    Level(machines=7, pegs=5, hidden=3, fill=0.42, readings_each=22, prints=4, tries=20),
    Level(machines=12, pegs=6, hidden=4, fill=0.54, readings_each=18, prints=3, tries=17),
    Level(machines=26, pegs=7, hidden=6, fill=0.63, readings_each=17, prints=2, tries=14),
)


@dataclass(frozen=True)
class Peg:
    name: str
    centre: Point2
    diameter: float
    in_reach: bool


@dataclass(frozen=True)
class Machine:
    name: str
    pegs: tuple[Peg, ...]
    """All of one diameter, about an origin of the machine's own."""


@dataclass(frozen=True)
class Printer:
    stretch: Point2
    """The share by which it prints too long, along X and along Y."""
    skew: float
    """How far X drifts for each mm of Y."""
    swell: float
    """How far every wall stands out from its place."""


@dataclass(frozen=True)
class Socket:
    """As modelled."""

    centre: Point2
    diameter: float


@dataclass(frozen=True)
class Size:
    length: float
    width: float
    height: float
    level: Level
    planted: tuple[Machine, ...]
    sockets: tuple[Socket, ...]
    """Of the planted plate."""
    sketched: tuple[Machine, ...]
    """As the picture shows them."""
    printer: Printer
    on_file: tuple[float, ...]
    """Each machine's diameter, as the forum gives it."""
    luck: int
    """Decides the error of each reading."""
    oversize: float = 0.0

    @property
    def machines(self) -> tuple[Machine, ...]:
        def grown(peg: Peg) -> Peg:
            return replace(peg, diameter=peg.diameter + self.oversize)

        return tuple(replace(each, pegs=tuple(map(grown, each.pegs))) for each in self.planted)
