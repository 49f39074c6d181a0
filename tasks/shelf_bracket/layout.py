"""Where the screws, feet and pad are on a part, and the load case that they make."""

import math
from dataclasses import dataclass

import numpy as np
import shapely

from pytest_nurb.geometry import (
    ASIDE,
    BACK,
    PLAY,
    Axis,
    Box,
    Facing,
    Movements,
    Part,
    Point,
    Point2,
    Region,
    Span,
    Y,
    Z,
    disc,
)

from .grid import planes
from .size import Size

POISSON = 0.35
TOP = Facing(Y, 1)

# The largest first cell along X, Y and Z. Most changes across the top's thickness.
CELL = (3.9, 2.3, 6.0)
# Above this volume the cells grow with it, which bounds the work. Thick members need fewer.
_STOCKY = 16000.0
# A foot or a pad that is this far out of place still bears, so a near miss can be solved.
_SUNK = 0.45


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
        return Box(x, Span.around(self.top, 2 * _SUNK), z)

    def widest_hole(self, centre: Point2, slack: float) -> Region:
        """With a teardrop's tip at both ends, so that a mirror changes nothing."""
        diameter, (y, z) = self.size.screw.bore + slack + PLAY, centre
        tips = shapely.MultiPoint([(y, z + way * diameter / math.sqrt(2)) for way in (1, -1)])
        return (disc(centre, diameter) | tips).convex_hull


def deflections(part: Part, size: Size, scale: float = 1.0) -> Movements:
    """The pad's movement along Y under the load, and along Z under the push.

    `scale` multiplies the size of the first cells.
    """
    from .elasticity import Patch, compliance

    at = Layout(part.box, size)
    pad = at.pad.inset(-ASIDE)
    feet = [Span.around(y, size.foot).inset(-ASIDE) for y, _ in at.screws.values()]
    marks = [*pad.x], [*feet[0], *feet[1]], [*pad.z]
    scale *= max(1.0, part.volume / _STOCKY) ** (1 / 3)
    lines = [planes(part, axis, marks[axis], scale * CELL[axis]) for axis in Axis]
    back = part.box.inset(-1).but(x=Span.around(at.wall, 2 * _SUNK))
    held = [Patch(back.but(y=foot), BACK) for foot in feet]
    found = compliance(part.body, lines, held, Patch(pad, TOP), POISSON, (Y, Z))
    return found.times(np.array([size.load, size.push]) / size.modulus)
