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


LEVELS = (
    Level(decks=1, per_deck=4, ports=1, cables=1, keep_outs=1, sources=1, spare=12.0),
    Level(decks=1, per_deck=9, ports=3, cables=4, keep_outs=1, sources=2, spare=4.0),
    Level(decks=2, per_deck=9, ports=7, cables=11, keep_outs=2, sources=2, spare=2.5),
    Level(decks=2, per_deck=15, ports=12, cables=20, keep_outs=2, sources=4, spare=1.5),
    Level(decks=2, per_deck=27, ports=20, cables=36, keep_outs=4, sources=6, spare=0.8),
)
