"""The strategy's test pieces: sheets of tapered gauges.

A taper turns a size into a depth, which a try reports. It is printed as the part will be, so the
printer's errors cancel.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from shapely import affinity

from pytest_nurb.geometry import (
    Box,
    Gauge,
    Points,
    Region,
    Span,
    Z,
    block,
    circle_points,
    prism,
    rectangle,
    taper,
    union,
)

from .size import BED, PEG_HEIGHT, Peg

POST, POST_HEIGHT = 4.0, PEG_HEIGHT + 2
POSTS_APART = BED - 2 * POST
POST_ANGLES = 0, 60, 120
"""A pair of posts stands on each of these lines through the middle, for the calipers."""

_SHEET, _COLLAR, _ROOM = 1.2, 2.0, 2.2
_APART = 14.0
_THROWS = 3000


@dataclass(frozen=True)
class Flat:
    """Square to a direction, and so far along it from a sketched peg, at half the pegs' height."""

    peg: int
    angle: float
    reach: float
    closing: float = 0.0
    """How much nearer it is at the pegs' full height."""

    def at(self, depth: float) -> float:
        return self.reach - self.closing * (2 * depth / PEG_HEIGHT - 1)


Station = Sequence[Flat]
"""What one try tests. Its other pegs pass through wide holes."""


def sheet(pegs: Sequence[Peg], stations: Sequence[Station]) -> tuple[Gauge, list[Points]]:
    """And the place of each station. Their patterns of pegs overlap, to fit the bed."""
    places = _places(pegs, stations)
    whole, heights = Span.around(0, BED), Span(0, PEG_HEIGHT)
    solids = [block(Box(whole, whole, Span(0, _SHEET)))]
    post = block(
        Box(Span.around(POSTS_APART / 2, POST), Span.around(0, POST), Span(0, POST_HEIGHT))
    )
    solids += [post.rotate((0, 0, angle + half)) for angle in POST_ANGLES for half in (0, 180)]
    cuts = []
    for station, place in zip(stations, places, strict=True):
        for index, peg in enumerate(pegs):
            flats = [flat for flat in station if flat.peg == index]
            mouth, end = (_opening(peg, place, flats, depth) for depth in heights)
            cuts.append(taper(mouth, end, heights.inset(-0.001)))
            if flats:
                solids.append(prism(mouth.buffer(_COLLAR, join_style="mitre"), Z, heights))
    body = (union(solids) - union(cuts)) ^ block(Box(whole, whole, Span(0, POST_HEIGHT)))
    return max(body.decompose(), key=lambda each: each.volume()), places


def _opening(peg: Peg, place: Points, flats: Sequence[Flat], depth: float) -> Region:
    room = peg.diameter / 2 + _ROOM
    sides = Span(-room, room)
    shape = rectangle(sides, sides)
    if not flats:
        shape = shape.centroid.buffer(room + 0.5, 6)
    for flat in flats:
        behind = rectangle(Span(flat.at(depth), 2 * room), sides.inset(-1))
        shape -= affinity.rotate(behind, flat.angle - flats[0].angle, (0, 0), use_radians=True)
    shape = affinity.rotate(shape, flats[0].angle if flats else 0, (0, 0), use_radians=True)
    return affinity.translate(shape, *(place + peg.centre))


def _places(pegs: Sequence[Peg], stations: Sequence[Station]) -> list[Points]:
    """Thrown at random, until no flat or post is near a peg of another station."""
    centres, chance = np.array([peg.centre for peg in pegs]), random.Random(0)
    posts = circle_points((0, 0), POSTS_APART / 2, 2 * len(POST_ANGLES))
    places: dict[int, Points] = {}
    while len(places) < len(stations):
        places, walls, holes = {}, posts, posts
        for number, station in sorted(enumerate(stations), key=lambda each: -len(each[1])):
            gauged = centres[[flat.peg for flat in station]]
            throws = np.array([[chance.randint(-125, 125) for _ in "xy"] for _ in range(_THROWS)])
            free = np.abs(throws[:, None] + gauged).max(axis=(1, 2)) < BED / 2 - 0.7 * _APART
            for own, others in ((gauged, holes), (centres, walls)):
                gaps = (throws[:, None] + own)[:, :, None] - others
                free &= np.linalg.norm(gaps, axis=3).min(axis=(1, 2), initial=math.inf) > _APART
            if not free.any():
                break
            places[number] = place = throws[free.argmax()]
            walls, holes = np.r_[walls, place + gauged], np.r_[holes, place + centres]
    return [places[number] for number in range(len(stations))]
