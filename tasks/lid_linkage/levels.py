"""The ladder. To add a level, add a row."""

from dataclasses import dataclass

from pytest_nurb.geometry import Span

_LONG, _SHORT = Span(60, 95), Span(45, 60)


@dataclass(frozen=True)
class Level:
    bars: int
    """With the plate. It is the most parts that a solution may have."""
    lids: int
    poses: int
    near: float
    """How near to each pose a lid's ends must come."""
    layers: int
    """The most that the plant's links take. The width follows from those that they do take."""
    pipes: int
    """That cross the whole cabinet, near the lids' way."""
    stubs: int
    """Pipes that end among the links' layers."""
    spare: Span
    """The room on each side of what the plant sweeps."""
    crank: Span
    """The degrees by which the plant's first link turns."""
    winding: float
    """The least degrees through which each lid's motion changes its direction."""
    most_speed: float
    most_shift: float
    swing: float = 0
    """The least degrees by which each pivot turns. A stiffer dyad could be done without."""
    hidden: int = 0
    """The fewest links that the poses say anything about, when taken by themselves."""
    lid: Span = _LONG
    """Its length."""


LEVELS = (
    Level(4, 1, 3, 1.5, 3, 1, 0, Span(25, 45), Span(70, 110), 0, 4, 12),
    Level(6, 1, 8, 1.0, 4, 3, 2, Span(15, 35), Span(140, 200), 200, 4, 12),
    Level(10, 2, 16, 0.4, 6, 4, 6, Span(8, 25), Span(200, 270), 220, 5, 15, 30, 3, _SHORT),
    Level(12, 2, 24, 0.25, 9, 5, 12, Span(5, 20), Span(260, 310), 300, 5, 20, 45, 5, _SHORT),
    Level(14, 2, 30, 0.15, 12, 6, 24, Span(5, 20), Span(290, 335), 380, 5, 20, 60, 7, _SHORT),
)
