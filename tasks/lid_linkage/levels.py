"""The ladder. To add a level, add a row."""

from dataclasses import dataclass

from pytest_nurb.geometry import Span

_LONG, _SHORT = Span(60, 95), Span(40, 50)
_FAINT, _HEAVY = Span(0.15, 0.5), Span(0.55, 0.75)
# A plan with more takes too long to find.
_MOST_HIDDEN = 7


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
    novelty: float
    """How far each lid must stray from a smooth way, and from those of the earlier lids."""
    most_speed: float
    most_shift: float
    swing: float = 0
    """The least degrees by which each pivot turns. A stiffer dyad could be done without."""
    lid: Span = _LONG
    """Its length."""
    blur: Span = _FAINT
    """How far a stated pose lies from the plant's, as a share of how far it may."""

    @property
    def core(self) -> int:
        """The bodies that come before the lids' dyads."""
        return self.bars - 2 * self.lids

    @property
    def hidden(self) -> int:
        """The fewest links that the poses say anything about."""
        return min(self.bars - 4 * self.lids + 1, _MOST_HIDDEN)


LEVELS = (
    Level(4, 1, 3, 1.5, 3, 1, 0, Span(25, 45), Span(70, 110), 0, 4, 12),
    Level(6, 1, 5, 1.0, 4, 3, 2, Span(15, 35), Span(140, 200), 0.3, 4, 12, 20),
    Level(10, 2, 7, 0.8, 7, 4, 6, Span(8, 25), Span(200, 270), 0.6, 5, 15, 30, _SHORT),
    Level(14, 2, 10, 0.6, 11, 5, 12, Span(5, 20), Span(260, 300), 1.2, 5, 20, 40, _SHORT),
    Level(22, 3, 10, 0.4, 18, 6, 24, Span(5, 20), Span(270, 310), 1.2, 6, 25, 40, _SHORT, _HEAVY),
)
