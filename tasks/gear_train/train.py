"""The solids as a train, and where the housing stands round it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from pytest_nurb import geometry as g
from pytest_nurb.geometry import PLAY, Drum, Gear, Point2, Span

from .size import KeepOut, Size

# A gear that is further than this from a given shaft was not meant for it.
_ASTRAY = 3.0
_FAR = 1e4


@dataclass(frozen=True)
class Train:
    gears: Sequence[Gear]
    size: Size

    @cached_property
    def meshes(self) -> list[g.Mesh]:
        return g.find_meshes(self.gears)

    @cached_property
    def origin(self) -> Point2:
        """Where the housing's X and Y start, if its shafts are as near to gears as they can be."""
        housing = self.size.housing
        given = np.array([housing.input, *(each.at for each in housing.outputs)])
        shifts = np.array([gear.centre for gear in self.gears])[None] - given[:, None]

        def misses(shift: np.ndarray) -> np.ndarray:
            return np.asarray(np.linalg.norm(shifts - shift, axis=2))

        def fit(shift: np.ndarray) -> tuple[float, float]:
            missed = misses(shift).min(axis=1).clip(max=_ASTRAY).sum()
            return round(float(missed), 3), math.hypot(*shift)

        best = misses(min(shifts[0], key=fit))
        near = shifts[range(len(given)), best.argmin(axis=1)][best.min(axis=1) < 2 * PLAY]
        x, y = (near.min(axis=0) + near.max(axis=0)) / 2
        return float(x), float(y)

    def here(self, point: Point2) -> Point2:
        """A point of the housing, in the assembly's coordinates."""
        return point[0] + self.origin[0], point[1] + self.origin[1]

    def there(self, point: Point2) -> Point2:
        return point[0] - self.origin[0], point[1] - self.origin[1]

    def gear_on(self, shaft: Point2) -> Gear | None:
        at = self.here(shaft)
        gear = min(self.gears, key=lambda each: math.dist(each.centre, at))
        return gear if math.dist(gear.centre, at) < _ASTRAY else None

    @property
    def input(self) -> Gear:
        at = self.here(self.size.housing.input)
        return min(self.gears, key=lambda each: math.dist(each.centre, at))

    def sleeve(self, gear: Gear) -> Drum:
        return Drum(gear.centre, self.size.sleeve / 2, Span(-_FAR, _FAR))

    def across(self, drum: Drum, out: KeepOut) -> float:
        return out.distance(self.there(drum.centre)) - drum.radius

    def to_the_wall(self, drum: Drum) -> tuple[float, Point2]:
        """The room, and the nearest point of the wall."""
        floor, centre = self.size.housing.floor, shapely.Point(self.there(drum.centre))
        way = shapely.shortest_line(centre, floor.exterior)
        x, y = way.coords[1]
        return way.length * (1 if floor.contains(centre) else -1) - drum.radius, self.here((x, y))

    @cached_property
    def floor(self) -> float:
        """The Z of the housing's floor, at which the train keeps clearest of it and of the lid."""
        size, lowest, highest = self.size, [], []
        for tier in (tier for gear in self.gears for tier in gear.tiers):
            for low, high in self._free_heights(tier):
                lowest.append(tier.span.high - high)
                highest.append(tier.span.low - low)
        if max(lowest) <= min(highest) + 2 * PLAY:
            return (max(lowest) + min(highest)) / 2
        # It does not fit, so the floor goes where the fewest things are in the way.
        ends = self.heights
        middle = ends.middle - size.housing.height / 2

        def faults(floor: float) -> tuple[int, float]:
            count = sum(floor < each - PLAY for each in lowest)
            return count + sum(floor > each + PLAY for each in highest), abs(floor - middle)

        spare = max(size.housing.height - ends.size - 2 * size.gap, 0) / 2
        tries = np.clip([middle, *lowest, *highest], middle - spare, middle + spare)
        return float(min(np.unique(tries.round(3)), key=faults))

    @property
    def heights(self) -> Span:
        return Span(min(e.part.bed for e in self.gears), max(e.part.top for e in self.gears))

    def _free_heights(self, drum: Drum) -> Iterator[Span]:
        """Above the floor: what the housing leaves it, and what each keep-out near it does."""
        height, gap = self.size.housing.height, self.size.gap
        yield Span(gap, height - gap)
        for out in self.size.housing.keep_outs:
            if (across := self.across(drum, out)) < gap - PLAY and out.heights.size < height:
                along = math.sqrt(gap**2 - max(across, 0) ** 2)
                on_floor = out.heights.low == 0
                low, high = out.heights.high + along, out.heights.low - along
                yield Span(low, _FAR) if on_floor else Span(-_FAR, high)
