"""Finding where a print goes on the pegs, wherever it was modelled."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np
from manifold3d import CrossSection, OpType

from pytest_nurb.geometry import Points, from_contours, pieces, spot

from .contact import Print, Seat, centres_of, radii_of, turned
from .size import CRUSH, Peg

_MISFITS = 0.25, 0.7, 1.6
_TURNS = np.radians([0, 1, -1, 2, -2, 3.5, -3.5])
_MOST_PLACES = 40
_SAME_PLACE = 0.5


def best_seat(piece: Print, pegs: Sequence[Peg]) -> Seat | None:
    """With every peg within its outline. None if it lacks room for more than one of them."""
    walls, centres, radii = piece.walls(), centres_of(pegs), radii_of(pegs)
    seats: list[Seat] = []
    # A part that lacks one socket still gets a place, at which to show its fault.
    for count in (len(pegs), len(pegs) - 1):
        places = _places(piece.in_the_way[-1], centres, radii, count)
        for place in itertools.islice(places, _MOST_PLACES):
            if all(np.abs(place - seat.centres).max() > _SAME_PLACE for seat in seats):
                seats.append(seat := Seat(piece, walls, place, radii).settled())
                if not seat.binds and seat.pinches.min() >= 0:
                    return seat
        if seats:
            return min(seats, key=_misfit)
    return None


def _misfit(seat: Seat) -> tuple[bool, int, float]:
    misses = np.maximum(seat.squeezes - CRUSH, -seat.pinches).clip(0)
    return seat.binds, int((misses > 0).sum()), float(misses.sum())


def _places(material: CrossSection, centres: Points, radii: Points, count: int) -> Iterator[Points]:
    """Where that many of the pegs have room, by ever rougher fits."""
    outline, everyone = material.hull(), range(len(radii))
    air = outline - material
    if count < len(radii):  # or the peg that has no room could be pushed off the edge
        outline = outline.offset(-radii.max())
    for misfit in _MISFITS:
        rooms = [air.offset(misfit - radius, quality=32) for radius in radii]
        for turn, some in itertools.product(_TURNS, itertools.combinations(everyone, count)):
            pattern = turned(centres, turn)
            allowed = [rooms[index].translate(-pattern[index]) for index in some]
            allowed += [outline.translate(-centre) for centre in pattern]
            shifts = from_contours(CrossSection.batch_boolean(allowed, OpType.Intersect))
            yield from (pattern + spot(each) for each in pieces(shifts))
