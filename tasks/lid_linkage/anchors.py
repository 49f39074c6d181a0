"""Where a new link may hang on a body, and where two such links may meet in a knee."""

from dataclasses import dataclass, replace

import numpy as np

from pytest_nurb.geometry import Places, Span

from .chain import FIXED_WITHIN, STEPS, Chain, Flags, Indices, Piece
from .clearance import clear
from .levels import Level
from .stream import Stream

BENT = Span(27, 153)
"""The degrees between the two links at a knee."""

# From one hole of a grid to another, in pitches.
_HOPS = np.array([complex(x, y) for x in range(-5, 6) for y in range(-5, 6) if x or y])
_ARMS, _LINKS = _HOPS[np.abs(_HOPS) < 3.3], _HOPS[np.abs(_HOPS) < 5.2]
_ON_THE_PLATE, _KEPT = 100, 30
_PAIRS = 3000
# As a share of how far out, and how fast, a knee may go.
_BOUNDS = 0.8
_EVERY = STEPS // 30


@dataclass(frozen=True)
class Anchors:
    roots: Places
    """Each is a pivot that the body has. An arm goes from there to the anchor."""
    places: Places
    tracks: Places

    def __len__(self) -> int:
        return len(self.places)


@dataclass(frozen=True)
class Knees:
    """Each field has a column for each candidate. All but `at` have a row for each link."""

    roots: Places
    anchors: Places
    grids: Places
    at: Places

    def __len__(self) -> int:
        return len(self.at)

    def only(self, chosen: Flags | Indices | slice) -> "Knees":
        return Knees(*(each[..., chosen] for each in vars(self).values()))


def anchors(chain: Chain, body: int, level: Level, stream: Stream) -> Anchors:
    """Those from which a screw can reach the most layers."""
    own = np.array([pivot.at for pivot in chain.pivots if body in pivot.bodies])
    if body:
        roots = own.repeat(len(_ARMS))
        places = roots + np.tile(_ARMS, len(own)) * chain.grids[body]
    else:
        roots = places = stream.around(chain.middle, Span(0, FIXED_WITHIN), _ON_THE_PLATE)
    coarse = chain.at(_EVERY)
    tracks = coarse.moves[body].track(places)
    if not (good := chain.in_bounds(tracks, _EVERY, _BOUNDS)).any():
        return Anchors(roots[good], places[good], tracks[good])
    pieces = [*chain.pieces, Piece.screw(body, chain.count, places[good])]
    pieces += [Piece.bar(body, roots[good], places[good])] if body else []
    hung = replace(coarse, layers=chain.layers_with((body,), level.layers), pieces=tuple(pieces))
    counts = np.zeros(len(places))
    counts[good] = clear(hung, len(chain.pieces)).sum(axis=1)
    # Ties are broken at random, or the arms would all point one way.
    order = np.argsort(stream.within(Span(0, 1), len(places)) - counts)
    best = order[: min(_KEPT, int(np.count_nonzero(counts)))]
    return Anchors(roots[best], places[best], tracks[best])


def knees(one: Anchors, other: Anchors, pitch: float, swing: float, stream: Stream) -> Knees:
    """Each stays bent, and turns by the `swing`."""
    m, n = (stream.among(len(each), _PAIRS) for each in (one, other))
    hops = _LINKS[[stream.among(len(_LINKS), _PAIRS) for _ in "mn"]]
    first, second = np.abs(hops) * pitch
    gaps = np.abs(one.tracks[:, None] - other.tracks)
    spans = np.array([gaps.min(axis=2)[m, n], gaps.max(axis=2)[m, n], gaps[m, n, 0]])
    cosines = (first**2 + second**2 - spans**2) / (2 * first * second)
    shut, wide, closed = np.degrees(np.arccos(cosines.clip(-1, 1)))
    good = (BENT.low < shut) & (wide < BENT.high) & (wide - shut > swing)
    bends = second / first * np.exp(1j * np.radians(closed) * (2 * stream.among(2, _PAIRS) - 1))
    held = np.array([one.places[m], other.places[n]])[:, good]
    at = held[0] + (held[1] - held[0]) / (1 - bends[good])
    roots = np.array([one.roots[m], other.roots[n]])[:, good]
    return Knees(roots, held, (at - held) / hops[:, good], at)
