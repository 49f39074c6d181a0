"""The one test piece of the strategy: a sheet with a tapered gauge for each size out of reach.

A taper turns a size into a depth, which a try reports. It is printed as the part will be, so the
printer's errors cancel.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import affinity

from pytest_nurb.geometry import (
    Gauge,
    Points,
    Region,
    Span,
    Z,
    disc,
    pieces,
    prism,
    rectangle,
    taper,
    union,
)

from .holds import Line
from .size import BED, CRUSH, MOST_SWELL, PEG_HEIGHT, Peg

SHEET = 1.2
POST = 4.0
POST_AT = BED / 2 - POST, BED / 2 - POST

_SLOPING = Span(0, PEG_HEIGHT)
_ROOM, _COLLAR = 2.5, 2.0
# Each way, and enough for the sketch's errors with the printer's.
_WIDTH_RANGE, _SPAN_RANGE = 0.58, 1.3


@dataclass(frozen=True)
class Taper:
    """Two flats that close in on one peg, or on the outsides of two."""

    line: Line
    pegs: tuple[int, ...]
    mouth: float
    end: float

    def size_at(self, depth: float) -> float:
        return float(np.interp(depth, list(_SLOPING), (self.mouth, self.end)))


def tapers(pegs: Sequence[Peg], lines: Sequence[Line]) -> list[Taper]:
    found = []
    for line in (each for each in lines if not pegs[each.pegs[0]].in_reach):
        for some in dict.fromkeys([*((index,) for index in line.pegs), line.pegs]):
            first, last = pegs[some[0]], pegs[some[-1]]
            over = float(np.subtract(last.centre, first.centre) @ line.along)
            tight = over + (first.diameter + last.diameter) / 2 - 2 * CRUSH + MOST_SWELL
            spread = _WIDTH_RANGE if first is last else _SPAN_RANGE
            found.append(Taper(line, some, tight + spread, tight - spread))
    return found


class Sheet:
    """The gauges' patterns of pegs overlap, to fit the bed."""

    def __init__(self, pegs: Sequence[Peg], gauges: Sequence[Taper]) -> None:
        self._pegs, self._gauges = pegs, gauges
        self._whole = rectangle(Span.around(0, BED), Span.around(0, BED))
        chance = random.Random(0)
        self.origins: list[Points] = []
        while len(self.origins) < len(gauges):
            self.origins.append(np.array([chance.randint(-38, 38), chance.randint(-44, 44)]))
            if self._crowded():
                del self.origins[chance.choice([-1] * 30 + [0]) :]
        holes = [self._footprint(number, 0) for number in range(len(gauges))]
        self._solid = self._whole - shapely.union_all(holes)

    def body(self) -> Gauge:
        post = prism(disc(POST_AT, POST), Z, Span(0, 3 * SHEET))
        collars, cuts = [], []
        for number, gauge in enumerate(self._gauges):
            for index in gauge.pegs:
                mouth, end = (self._slot(number, index, size) for size in (gauge.mouth, gauge.end))
                collars.append(prism(_grown(mouth, _COLLAR), Z, Span(0, PEG_HEIGHT)))
                cuts.append(taper(mouth, end, _SLOPING.inset(-0.001)))
        sheet = prism(pieces(self._solid)[0], Z, Span(0, SHEET))
        return union([sheet, post, *collars]) - union(cuts)

    def longest_run(self, along: Points) -> tuple[Points, float]:
        """The middle and the length of a long stretch of the sheet, from edge to edge."""
        runs = []
        for aside in np.arange(-BED / 2, BED / 2):
            through = along[::-1] * (-aside, aside)
            run = shapely.LineString([through - BED * along, through + BED * along])
            runs += list(shapely.get_parts(run.intersection(pieces(self._solid)[0])))
        # A run that grazes a wall would magnify the wall's swell.
        longest = max(runs, key=lambda run: run.length * self._squareness(run, along) ** 2)
        return np.array(longest.centroid.coords[0]), float(longest.length)

    def _squareness(self, run: Region, along: Points) -> float:
        if run.is_empty or run.length < 10:
            return 0.0
        first, last = shapely.get_coordinates(run)[[0, -1]]
        inward = along * np.sign((last - first) @ along)
        core = shapely.LineString([first + inward, last - inward])
        return min(0.7, float(core.distance(self._solid.boundary)))

    def _crowded(self) -> bool:
        *others, new = range(len(self.origins))
        return any(
            self._collars(one).distance(self._footprint(other, _COLLAR)) < 1
            for each in others
            for one, other in ((new, each), (each, new))
        )

    def _collars(self, number: int) -> Region:
        gauge = self._gauges[number]
        slots = [self._slot(number, index, gauge.mouth) for index in gauge.pegs]
        return shapely.union_all([_grown(slot, _COLLAR) for slot in slots])

    def _footprint(self, number: int, collar: float) -> Region:
        """The openings for one gauge's pattern of pegs."""
        gauge, origin = self._gauges[number], self.origins[number]
        return shapely.union_all(
            [
                _grown(self._slot(number, index, gauge.mouth), collar)
                if index in gauge.pegs
                else shapely.Point(origin + peg.centre).buffer(peg.diameter / 2 + _ROOM, 6)
                for index, peg in enumerate(self._pegs)
            ]
        )

    def _slot(self, number: int, index: int, size: float) -> Region:
        gauge, peg = self._gauges[number], self._pegs[index]
        first, last = (np.array(self._pegs[gauge.pegs[end]].centre) for end in (0, -1))
        middle = ((first + last) / 2 - peg.centre) @ gauge.line.along
        room = peg.diameter / 2 + _ROOM
        low = middle - size / 2 if index == gauge.pegs[0] else -room
        high = middle + size / 2 if index == gauge.pegs[-1] else room
        slot = rectangle(Span(low, high), Span(-room, room))
        slot = affinity.rotate(slot, gauge.line.angle, (0, 0), use_radians=True)
        return affinity.translate(slot, *(self.origins[number] + peg.centre))


def _grown(region: Region, by: float) -> Region:
    return region.buffer(by, join_style="mitre")
