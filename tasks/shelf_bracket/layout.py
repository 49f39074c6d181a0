"""Where the screws, feet and pad are on a part, and the load case that they make."""

import itertools
import math
from dataclasses import dataclass

import numpy as np
import shapely
from manifold3d import Manifold

from pytest_nurb.geometry import BACK, PLAY, Box, Facing, Region, Span, Y, disc
from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.space import Point, Point2

from .size import Size

POISSON = 0.35
TOP = Facing(Y, 1)

# The largest cell along X, Y and Z. Walls stand along Z, where less changes.
CELL = (3.2, 3.2, 5.0)
# Grid planes lie just outside the feet and the pad, and so on no face that a designer would draw.
_ASIDE = 0.00137


@dataclass(frozen=True)
class Layout:
    box: Box
    size: Size

    @property
    def wall(self) -> float:
        return self.box.x.low

    @property
    def top(self) -> float:
        return self.box.y.high

    @property
    def middle(self) -> float:
        return self.box.z.middle

    @property
    def largest(self) -> Point:
        size = self.size
        return size.reach + size.pad / 2, size.screw_spacing + size.foot, size.width

    @property
    def screws(self) -> dict[str, Point2]:
        upper = self.top - self.size.foot / 2
        lower = upper - self.size.screw_spacing
        return {"upper": (upper, self.middle), "lower": (lower, self.middle)}

    @property
    def pad(self) -> Box:
        """A thin slab round the outer pad."""
        x, z = (Span.around(c, self.size.pad) for c in (self.wall + self.size.reach, self.middle))
        return Box(x, Span.around(self.top, 2 * PLAY), z)

    def widest_hole(self, centre: Point2, slack: float) -> Region:
        """With a teardrop's tip at both ends, so that a mirror changes nothing."""
        diameter, (y, z) = self.size.screw.bore + slack + PLAY, centre
        tips = shapely.MultiPoint([(y, z + way * diameter / math.sqrt(2)) for way in (1, -1)])
        return (disc(centre, diameter) | tips).convex_hull

    def deflections(self, body: Manifold, cell: Point = CELL) -> tuple[float, float]:
        """The pad's movement along Y under the load, and along Z under the push."""
        from .elasticity import Patch, compliance

        size, box = self.size, self.box
        pad = self.pad.inset(-_ASIDE)
        feet = [Span.around(y, size.foot).inset(-_ASIDE) for y, _ in self.screws.values()]
        lines = [
            _grid(box.x, [*pad.x], cell[0]),
            _grid(box.y, [*feet[0], *feet[1]], cell[1]),
            _grid(box.z, [*pad.z], cell[2]),
        ]
        back = box.inset(-1).but(x=Span.around(self.wall, 2 * PLAY))
        held = [Patch(back.but(y=foot), BACK) for foot in feet]
        _, down, sideways = compliance(body, lines, held, Patch(pad, TOP), size.modulus, POISSON)
        return float(size.load * down), float(size.push * sideways)


def _grid(extent: Span, marks: list[float], cell: float) -> Points:
    """Planes at the marks, and evenly between them. A mark at the very end needs none."""
    inner = extent.inset(3 * PLAY)
    fixed = sorted([*extent, *(mark for mark in marks if inner.low < mark < inner.high)])
    runs = [
        np.linspace(low, high, math.ceil((high - low) / cell - 1e-3) + 1)[:-1]
        for low, high in itertools.pairwise(fixed)
    ]
    return np.concatenate([*runs, [extent.high]])
