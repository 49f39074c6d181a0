"""The strategy's test pieces: sheets of tapered gauges.

Two wedges stand between two pegs. They turn the pegs' distance into a depth, which a try reports.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from shapely import Point, union_all

from pytest_nurb.geometry import (
    Box,
    Gauge,
    Points,
    Span,
    Z,
    block,
    circle_points,
    prism,
    rectangle,
    taper,
    union,
)

from .size import BED, CRUSH, MOST_SWELL, PEG_HEIGHT

POST, POST_HEIGHT = 4.0, PEG_HEIGHT + 2
POSTS_APART = BED - 2 * POST
POST_ANGLES = 0, 60, 120
"""A pair of posts stands on each of these lines through the middle, for the calipers."""

_SHEET, _ROOM = 1.2, 1.3
_WEDGE = Span(-1.0, 1.0)
_CLOSING = 0.45
_APART = 10.0
_THROWS = 2000


@dataclass(frozen=True)
class Station:
    """What one try tests. The machine's other pegs pass through wide holes."""

    machine: str
    centres: Points
    radius: float
    pair: tuple[int, int]

    def reach(self, depth: float) -> float:
        """From the expected axis of each of the two pegs to its wedge, as modelled."""
        return self.radius - CRUSH + MOST_SWELL / 2 - _CLOSING * (2 * depth / PEG_HEIGHT - 1)

    @property
    def line(self) -> Points:
        return np.asarray(self.centres[self.pair[1]] - self.centres[self.pair[0]])


def sheet(stations: Sequence[Station]) -> tuple[Gauge, list[Points]]:
    """And the place of each station. Their patterns of pegs overlap, to fit the bed."""
    places, whole = _places(stations), Span.around(0, BED)
    post = block(
        Box(Span.around(POSTS_APART / 2, POST), Span.around(0, POST), Span(0, POST_HEIGHT))
    )
    solids = [post.rotate((0, 0, angle + half)) for angle in POST_ANGLES for half in (0, 180)]
    holes = []
    for station, place in zip(stations, places, strict=True):
        room = station.radius + _ROOM
        centres = (station.centres + place).tolist()
        holes += [Point(centre).buffer(room, quad_segs=4) for centre in centres]
        foot, top = (rectangle(Span(station.reach(z), room + 0.2), _WEDGE) for z in (0, PEG_HEIGHT))
        wedge = taper(foot, top, Span(0, PEG_HEIGHT))
        degrees = math.degrees(math.atan2(*station.line[::-1]))
        solids += [
            wedge.rotate((0, 0, degrees + half)).translate((*centres[peg], 0))
            for peg, half in zip(station.pair, (0, 180), strict=True)
        ]
    body = union([prism(rectangle(whole, whole) - union_all(holes), Z, Span(0, _SHEET)), *solids])
    return max(body.decompose(), key=lambda each: each.volume()), places


def _places(stations: Sequence[Station]) -> list[Points]:
    """Thrown at random, until no wedge or post is near a peg of another station."""
    chance, reach = random.Random(0), round(BED / 2)
    posts = circle_points((0, 0), POSTS_APART / 2, 2 * len(POST_ANGLES))
    places: list[Points] = []
    while len(places) < len(stations):
        places, walls, holes = [], posts, posts
        for station in stations:
            gauged = station.centres[list(station.pair)]
            throws = np.reshape(chance.choices(range(-reach, reach), k=2 * _THROWS), (-1, 2))
            free = np.abs(throws[:, None] + gauged).max(axis=(1, 2)) < reach - _APART
            for own, others in ((gauged, holes), (station.centres, walls)):
                gaps = (throws[:, None] + own)[:, :, None] - others
                free &= np.linalg.norm(gaps, axis=3).min(axis=(1, 2)) > _APART
            if not free.any():
                break
            places.append(place := throws[free.argmax()])
            walls, holes = np.r_[walls, place + gauged], np.r_[holes, place + station.centres]
    return places
