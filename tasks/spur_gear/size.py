"""The numbers of one instance, and those that follow from them."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from pytest_nurb.geometry.regions import Points
from pytest_nurb.task import Dice, Probe, vary

from .ideal import Tooth
from .pair import Pair

# What the hardest size in the flex range leaves to spare.
_SPARE_LAG = 0.007
_SPARE_CONTACT = 0.02
_SPARE_HEIGHT = 1.08


@dataclass(frozen=True)
class Size:
    teeth: int = 13
    centre_distance: float = 62.77
    broken_teeth: int = vary(13, 12, 14)
    """The count that the limits are set for. Probes change `teeth`, and leave this."""
    mate_teeth: int = vary(37, 29, 45)
    module: float = vary(2.5, 2.55, 3.1, step=0.05, gap=0.05)
    pressure_angle: float = vary(20.0, 19.0, 22.0, step=0.25)
    closer: float = vary(0.2, 0.1, 0.3, step=0.01, gap=0.01)
    further: float = vary(1.1, 0.9, 1.25, step=0.01, gap=0.01)
    least_backlash: float = vary(0.16, 0.12, 0.2, step=0.01, gap=0.01)
    lag: float = vary(0.03, 0.024, 0.036, step=0.002, gap=0.002)
    clearance: float = vary(0.45, 0.35, 0.55, step=0.01)
    land: float = vary(1.1, 1.0, 1.3, step=0.02)
    face: float = vary(6.0, 5.0, 7.0)
    stress: float = vary(30.0, 24.0, 36.0, step=0.5)
    load: float = 280.0
    rim: float = vary(2.4, 2.0, 2.8)
    web: float = vary(4.4, 3.6, 5.2)
    thinnest_web: float = vary(1.4, 1.2, 1.7, step=0.05)
    shaft_diameter: float = vary(8.0, 6.5, 9.0)
    key_width: float = vary(3.0, 2.2, 3.4)
    key_height: float = vary(1.4, 1.0, 1.7)
    slip: float = vary(0.1, 0.07, 0.15, step=0.01, gap=0.01)
    hub_wall: float = vary(2.2, 1.8, 2.5)
    hub_length: float = vary(9.0, 7.5, 11.0)
    flex_range: int = 2

    @property
    def mate_diameter(self) -> float:
        return round(self.module * (self.mate_teeth + 2), 6)

    @property
    def most_backlash(self) -> float:
        return self.least_backlash + 0.1

    @property
    def loose(self) -> float:
        return self.slip + 0.15

    @property
    def hub_radius(self) -> float:
        return self.shaft_diameter / 2 + self.hub_wall

    @property
    def pair(self) -> Pair:
        angle = math.radians(self.pressure_angle)
        return Pair(self.teeth, self.mate_teeth, self.module, angle, self.centre_distance)

    def standard_centres(self, teeth: int) -> float:
        return self.module * (teeth + self.mate_teeth) / 2

    def web_at(self, radius: ArrayLike) -> Points:
        return np.maximum(self.web * self.hub_radius**2 / np.square(radius), self.thinnest_web)

    @cached_property
    def contact_ratio(self) -> float:
        best = min(each.best_contact_ratio(self.land, self.clearance) for each in self._hardest)
        return math.floor(100 * (best - _SPARE_CONTACT)) / 100

    @cached_property
    def room(self) -> float:
        tallest = max(self._heights(each).max() for each in self._hardest)
        return math.ceil(10 * max(_SPARE_HEIGHT * tallest, self.hub_length + 1)) / 10

    @cached_property
    def reference_volume(self) -> float:
        """Of a gear that meets every limit exactly."""
        tooth = Tooth.of(self.pair, self.least_backlash, self.lag)
        heights = self._heights(tooth)
        # Inside its weakest cut, a tooth is as tall as the rim.
        heights = np.maximum.accumulate(heights[::-1])[::-1]
        reach, inside = self.pair.reach, self.pair.reach - self.clearance - self.rim
        dips = self.teeth * math.pi * self.clearance**2 / 2
        rim = (math.pi * (reach**2 - inside**2) - dips) * heights[0]
        radii = np.linspace(self.hub_radius, inside, 100)
        web = np.trapezoid(math.tau * radii * self.web_at(radii), radii)
        hub = math.pi * (self.hub_radius**2 - (self.shaft_diameter / 2 + self.loose) ** 2)
        keyway = self.key_height * (self.key_width + 2 * self.loose)
        over_key = self.key_height * (self.key_width + 2 * self.hub_wall)
        hub = (hub - keyway) * self.hub_length + over_key * (self.hub_length - self.web)
        return float(tooth.volume(tooth.tip(self.contact_ratio), heights) + rim + web + hub)

    @cached_property
    def _hardest(self) -> list[Tooth]:
        """The fewest teeth: undercut at the closest centres, and pointed at the furthest."""
        teeth = self.broken_teeth - self.flex_range
        centres = (self.standard_centres(teeth) + by for by in (-self.closer, self.further))
        pairs = (self.pair._replace(teeth=teeth, centres=each) for each in centres)
        return [Tooth.of(pair, self.least_backlash, self.lag - _SPARE_LAG) for pair in pairs]

    def _heights(self, tooth: Tooth) -> Points:
        heights = tooth.heights(tooth.tip(self.contact_ratio), self.load / self.stress)
        return np.maximum(heights, self.face)


def adjust(size: Size, dice: Dice) -> Size:
    standard = size.standard_centres(size.broken_teeth)
    # Enough that the roots must stand nearly twice as tall as the face.
    load = round(dice.between("load", 0.58, 0.66, 0.005) * size.face * size.stress * size.module)
    return replace(
        size,
        teeth=size.broken_teeth,
        centre_distance=dice.unround("centres", standard + 0.15, standard + 0.7),
        load=float(load + (load == Size.load)),
    )


def probes(size: Size, dice: Dice) -> list[Probe]:
    """Undercut teeth, pointed teeth, and more teeth."""

    def at(label: str, more: int, low: float, high: float) -> Probe:
        standard = size.standard_centres(size.teeth + more)
        centres = dice.unround(label, standard + low, standard + high)
        return Probe(teeth=size.teeth + more, centre_distance=centres)

    return [
        at("close", -size.flex_range, 0.01 - size.closer, 0.06 - size.closer),
        at("far", -dice.choose("fewer", (1, 2)), size.further - 0.1, size.further - 0.01),
        at("more", dice.choose("more teeth", (1, 2)), 0.01 - size.closer, size.further - 0.01),
    ]
