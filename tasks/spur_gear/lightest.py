"""The lightest gear and the lowest, from theory. Limits on give, material and height follow.

Above the mate, a collar joins its teeth. The collar's underside rises at 45° from the root circle,
so that it prints. Every part of the gear buys stiffness at one price, in mm³ for each mm of give.
"""

import math
from bisect import bisect_left
from collections.abc import Iterable
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pytest_nurb.geometry.regions import Points

from .ideal import Tooth, twist

if TYPE_CHECKING:
    from .size import Size

_THINNEST_EDGE = 1.1
_SHORTEST_NOSE = 0.8
_LAYERS = 20
_TALLER = 1.03


class Design(NamedTuple):
    volume: float
    give: float


def lightest(size: "Size") -> Design:
    pair = size.pair._replace(teeth=size.broken_teeth, centres=size.broken_centres)
    gear = _Gear(size, Tooth.of(pair, size.least_backlash, size.lag))
    tops = size.mate_top + _THINNEST_EDGE + np.arange(1, size.face, 0.05)
    return gear.cheapest(tops.tolist(), (0.7, 0.85, 1))


def lowest(size: "Size", tooth: Tooth) -> float:
    """The least height of a gear with these teeth, the widest collar and no lightening at all."""
    tops = size.mate_top + _THINNEST_EDGE + np.arange(0, 100, 0.05)
    return float(tops[bisect_left(tops, True, key=_Gear(size, tooth).can_be)])


def least_volume(size: "Size", tooth: Tooth) -> float:
    """Of a gear with these teeth within the limits on give and height, which are already set."""
    every = np.arange(size.mate_top + _THINNEST_EDGE, size.room, 0.02)
    gear = _Gear(size, tooth)
    first = every[bisect_left(every, True, key=lambda top: bool(gear.design(top, 1)))]
    # Real flanks are a little thinner than the fullest, which matters where strength decides.
    first = max(_TALLER * first, every[0] + 1)
    tops = np.unique((first + np.array([0, 0.2, 0.5, 0.9, 1.4, 2, 3])).clip(max=size.room)).tolist()
    bounds = []

    def stiff_enough(urge: float) -> bool:
        gear = _Gear(size, tooth, urge)
        best = gear.cheapest(tops, (0.8, 1))
        # Each price gives a lower bound, and the price that just meets the limit gives the best.
        bounds.append(best.volume + gear.price * (best.give - size.give))
        return best.give <= size.give

    bisect_left(np.geomspace(0.4, 4, 31), True, key=stiff_enough)
    return max(bounds)


class _Gear:
    def __init__(self, size: "Size", tooth: Tooth, urge: float = 1.0) -> None:
        self.size, self.tooth, self.pair = size, tooth, tooth.pair
        self.tip, self.root = self.tooth.tip(size.contact_ratio), self.pair.reach - size.clearance
        self.cuts = np.linspace(self.root, self.tip, 120)
        self.arms, self.widths = self.tip - self.cuts, self.tooth.widths(self.cuts)
        # At this price, a bare tooth is best `stiffening` times as tall as strength asks.
        taller = urge * size.stiffening * 6 * size.load / size.stress
        self.price = taller**2 * size.modulus * self.pair.teeth / (12 * size.load)
        self.taller = max(taller, 6 * size.load / size.stress)

    def cheapest(self, tops: Iterable[float], shares: Iterable[float]) -> Design:
        designs = (self.design(top, share) for top, share in product(tops, shares))
        return min(filter(None, designs), key=lambda each: each.volume + self.price * each.give)

    def design(self, top: float, share: float) -> Design | None:
        """With a collar that reaches this share of the way that it could. None if it is weak."""
        size = self.size
        edge = self.root + share * (top - size.mate_top - _THINNEST_EDGE)
        edge = min(edge, self.tip - _SHORTEST_NOSE)
        heights = (self.taller * self.arms / self.widths**2).clip(size.face, top)
        heights[self.cuts <= edge] = top
        if not self._strong(heights, edge):
            return None

        radii = np.linspace(self.root, edge, 50)
        halves = np.interp(radii, self.tooth.radii, self.tooth.halves)
        gaps = radii * (math.tau - 2 * self.pair.teeth * halves)
        collar = np.trapezoid(gaps * (top - size.mate_top - (radii - self.root)), radii)
        teeth = self.tooth.volume(self.tip, np.interp(self.tooth.radii, self.cuts, heights))
        wheel = self._wheel(top)
        volume = float(teeth + collar + wheel.volume)
        return Design(volume, self._bending(heights, edge) + wheel.give)

    def can_be(self, top: float) -> bool:
        """Whether it is strong and stiff enough when it is this tall all over."""
        size, heights = self.size, np.full_like(self.cuts, top)
        edge = min(self.root + top - size.mate_top - _THINNEST_EDGE, self.tip - _SHORTEST_NOSE)
        radii = np.linspace(size.hub_radius, self.root, 100)
        twisted = size.load / size.shear_modulus * twist(self.tip, radii, min(top, size.hub_length))
        return self._strong(heights, edge) and self._bending(heights, edge) + twisted <= size.give

    def _strong(self, heights: Points, edge: float) -> bool:
        # With no `stiffening`, the slope is exactly as strong as it must be.
        borne = self.size.stress * self._stacked(2, heights, edge) + 1e-6
        return bool((6 * self.size.load * self.arms <= borne).all())

    def _bending(self, heights: Points, edge: float) -> float:
        rates = 12 * self.arms**2 / self._stacked(3, heights, edge)
        return self.size.load / self.size.modulus * float(np.trapezoid(rates, self.cuts))

    def _stacked(self, power: int, heights: Points, edge: float) -> Points:
        """The integral over each cut's height of a power of its width."""
        layer = (heights[0] - self.size.mate_top) / _LAYERS
        radii = np.minimum(self.root + layer * (np.arange(_LAYERS)[:, None] + 0.5), edge)
        chords = 2 * np.sqrt((radii**2 - self.cuts**2).clip(0))
        widths = chords.clip(self.widths, 2 * self.cuts * math.tan(self.pair.pitch / 2))
        more = (widths**power - self.widths**power).sum(axis=0) * layer
        return np.asarray(heights * self.widths**power + more)

    def _wheel(self, top: float) -> Design:
        """Everything inside the mate's reach."""
        size, inside = self.size, self.root - self.size.rim
        radii = np.linspace(size.hub_radius, inside, 100)
        web = math.sqrt(self.price * size.load / size.shear_modulus) * self.tip / math.tau
        webs = (web / radii**2).clip(size.web, size.hub_length)
        twisted = twist(self.tip, radii, webs)
        twisted += twist(self.tip, np.linspace(inside, self.root, 20), min(top, size.hub_length))

        dips = self.pair.teeth * math.pi * size.clearance**2 / 2
        rim = (math.pi * (self.pair.reach**2 - inside**2) - dips) * top
        hub = math.pi * (size.hub_radius**2 - (size.shaft_diameter / 2 + size.loose) ** 2)
        keyway = size.key_height * (size.key_width + 2 * size.loose)
        over_key = size.key_height * (size.key_width + 2 * size.hub_wall)
        hub = (hub - keyway) * size.hub_length + over_key * (size.hub_length - webs[10])
        volume = rim + hub + np.trapezoid(math.tau * radii * webs, radii)
        return Design(float(volume), size.load * twisted / size.shear_modulus)
