"""The ladder. To add a level, add a row."""

from dataclasses import dataclass

from pytest_nurb.geometry import Span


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


LEVELS = (
    Level(4, 1, 3, 1.5, 3, 1, 0, Span(25, 45), Span(70, 110), 0, 4, 12),
    Level(6, 1, 8, 1.0, 4, 3, 2, Span(15, 35), Span(140, 200), 200, 4, 12),
    Level(8, 1, 16, 0.5, 5, 4, 6, Span(8, 25), Span(240, 290), 380, 5, 15),
    Level(10, 2, 20, 0.3, 5, 5, 12, Span(5, 20), Span(200, 270), 220, 5, 15),
    Level(12, 2, 24, 0.2, 6, 6, 24, Span(5, 20), Span(220, 280), 280, 5, 15),
)
