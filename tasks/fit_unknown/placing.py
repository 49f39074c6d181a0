"""Finding where a print goes on the pegs, wherever it was modelled."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np
from manifold3d import CrossSection, OpType

from pytest_nurb.geometry import Points, from_contours, pieces, spot

from .contact import Print, Seat, centres_of, radii_of, turned
from .size import Peg

_MISFITS = 0.25, 0.7, 1.6
_TURNS = np.radians([0, 1, -1, 2, -2, 3.5, -3.5])
_MOST_PLACES = 6


def best_seat(piece: Print, pegs: Sequence[Peg]) -> Seat | None:
    """With every peg within its outline. None if it has no room for them, or for all but one."""
    walls, radii = piece.walls(), radii_of(pegs)
    for places in _places(piece.in_the_way[-1], centres_of(pegs), radii):
        if seats := [Seat(piece, walls, centres, radii).settled() for centres in places]:
            return min(seats, key=lambda seat: (seat.binds, -(seat.pinches >= 0).sum(), seat.strain))
    return None


def _places(material: CrossSection, centres: Points, radii: Points) -> Iterator[list[Points]]:
    """Ever rougher fits, so that a faulty part still gets a place at which to show its fault."""
    air, everyone = material.hull() - material, range(len(radii))
    for count, misfit in itertools.product((len(radii), len(radii) - 1), _MISFITS):
        rooms = [air.offset(misfit - radius, quality=32) for radius in radii]
        found = []
        for turn, some in itertools.product(_TURNS, itertools.combinations(everyone, count)):
            pattern = turned(centres, turn)
            allowed = [rooms[index].translate(-pattern[index]) for index in some]
            shifts = from_contours(CrossSection.batch_boolean(allowed, OpType.Intersect))
            found += [pattern + spot(each) for each in pieces(shifts)]
        yield found[:_MOST_PLACES]
