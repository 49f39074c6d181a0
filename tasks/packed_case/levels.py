"""The ladder."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Level:
    decks: int
    per_deck: int
    ports: int
    cables: int
    keep_outs: int
    sources: int
    """How many components each keep-out is from."""
    spare: float
    """By how much the limits on length and width exceed the planted case."""
    headroom: float = 0.6
    """The same for the height."""
    shrink: float = 0.6
    """The most by which a component is shorter or narrower than its pocket allows."""
    crosstalk: int = 0
    """How many others each component must keep away from, besides."""


LEVELS = (
    Level(decks=1, per_deck=4, ports=1, cables=1, keep_outs=1, sources=1, spare=12.0, headroom=3.0),
    Level(decks=1, per_deck=9, ports=3, cables=4, keep_outs=1, sources=2, spare=4.0, headroom=3.0),
    Level(decks=2, per_deck=9, ports=7, cables=11, keep_outs=2, sources=2, spare=2.5),
    Level(decks=2, per_deck=15, ports=12, cables=20, keep_outs=2, sources=4, spare=1.5),
    # More cables or keep-outs would make it easier, by leading a search to the plant.
    Level(
        decks=2,
        per_deck=30,
        ports=20,
        cables=10,
        keep_outs=2,
        sources=2,
        spare=0.3,
        headroom=0.4,
        shrink=0.3,
        crosstalk=3,
    ),
)
