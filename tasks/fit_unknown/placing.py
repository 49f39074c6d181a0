"""Finding where a print goes on a machine's pegs, wherever and whichever way it was modelled."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.spatial import KDTree

from pytest_nurb.geometry import Points

from .contact import Print, Seat, centres_of, radii_of
from .size import CRUSH, Peg

_FURTHEST = 1.5
"""From a peg to the middle of an opening that is meant for it."""
_MOST_PLACES = 12
_SAME_PLACE = 0.5


def best_seat(piece: Print, pegs: Sequence[Peg]) -> Seat | None:
    """None if it lacks an opening for more than one peg. With one, the fault has a place."""
    seats: list[Seat] = []
    for place in itertools.islice(_places(piece, pegs), _MOST_PLACES):
        seats.append(seat := Seat(piece, piece.walls(), place, radii_of(pegs)).settled())
        if _misfit(seat) == (0, 0):
            break
    return min(seats, key=_misfit, default=None)


def _misfit(seat: Seat) -> tuple[int, float]:
    misses = np.max([seat.squeezes - CRUSH, -seat.pinches, seat.breaches], axis=0).clip(0)
    return int((misses > 0).sum()), float(misses.sum())


def _places(piece: Print, pegs: Sequence[Peg]) -> Iterator[Points]:
    """Each two pegs go in each two openings that are as far apart. The best fits come first."""
    openings, diameters = piece.openings
    if len(openings) < 2:
        return
    pattern, holes = centres_of(pegs) @ (1, 1j), openings @ (1, 1j)
    spans = np.abs(holes[:, None] - holes)
    tries = []
    for one, other in itertools.combinations(pattern, 2):
        starts, ends = np.nonzero((np.abs(spans - abs(other - one)) < _FURTHEST) & (spans > 0))
        turns = np.exp(1j * np.angle((holes[ends] - holes[starts]) / (other - one)))
        middles = (holes[starts] + holes[ends]) / 2
        tries.append(middles[:, None] + turns[:, None] * (pattern - (one + other) / 2))
    places = np.concatenate(tries)[..., None].view(float)
    off, nearest = map(np.asarray, KDTree(openings).query(places, distance_upper_bound=_FURTHEST))
    enough = np.isinf(off).sum(axis=1) <= 1
    wrong_size = np.abs(np.append(diameters, 0)[nearest[enough]] - pegs[0].diameter) / 2
    costs = (off[enough] + wrong_size).clip(max=2 * _FURTHEST).sum(axis=1)
    places = places[enough][np.argsort(costs.round(6), kind="stable")]
    while len(places):
        yield places[0]
        places = places[np.abs(places - places[0]).max(axis=(1, 2)) > _SAME_PLACE]
