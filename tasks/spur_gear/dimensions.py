"""The numbers of one instance, and the teeth that follow from them."""

import math
from dataclasses import dataclass
from functools import cached_property

from pytest_nurb.task import vary

from .ideal import Tooth
from .pair import Pair

# What the hardest size in the flex range leaves to spare.
_SPARE_LAG = 0.007
_SPARE_CONTACT = 0.02


@dataclass(frozen=True)
class Dimensions:
    teeth: int = 13
    centre_distance: float = 62.77
    broken_teeth: int = vary(13, 13, 14)
    """The count that the limits are set for. Probes change `teeth`, and leave this."""
    broken_centres: float = 62.77
    """And the centre distance."""
    mate_teeth: int = vary(37, 29, 45)
    module: float = vary(2.5, 2.55, 2.8, step=0.05, gap=0.05)
    pressure_angle: float = vary(20.0, 19.0, 22.0, step=0.25)
    closer: float = vary(0.2, 0.1, 0.3, step=0.01, gap=0.01)
    further: float = vary(1.1, 0.9, 1.25, step=0.01, gap=0.01)
    least_backlash: float = vary(0.16, 0.12, 0.2, step=0.01, gap=0.01)
    lag: float = vary(0.03, 0.024, 0.036, step=0.002, gap=0.002)
    clearance: float = vary(0.45, 0.35, 0.55, step=0.01)
    land: float = vary(1.1, 1.0, 1.3, step=0.02)
    face: float = vary(6.0, 5.0, 7.0)
    ride: float = vary(0.6, 0.4, 0.8, step=0.05)
    load: float = vary(130.0, 100.0, 160.0, step=1)
    push: float = vary(100.0, 80.0, 120.0, step=1)
    modulus: float = vary(2400.0, 1900.0, 3200.0, step=50)
    shaft_diameter: float = vary(8.0, 7.4, 9.0)
    key_width: float = vary(3.0, 2.2, 3.4)
    key_height: float = vary(1.4, 1.0, 1.7)
    slip: float = vary(0.1, 0.07, 0.15, step=0.01, gap=0.01)
    hub_wall: float = vary(2.2, 1.8, 2.5)
    flex_range: int = 2

    @property
    def mate_diameter(self) -> float:
        return round(self.module * (self.mate_teeth + 2), 6)

    @property
    def most_backlash(self) -> float:
        return self.least_backlash + 0.1

    @property
    def mate_top(self) -> float:
        return self.face + self.ride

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

    @cached_property
    def contact_ratio(self) -> float:
        fewest = self._at_extreme_centres(-self.flex_range)
        best = min(each.best_contact_ratio(self.land, self.clearance) for each in fewest)
        return math.floor(100 * (best - _SPARE_CONTACT)) / 100

    @property
    def room(self) -> float:
        return round(self.mate_top + 2.55 * self.module, 1)

    @property
    def spread(self) -> float:
        return self.centre_distance - self.standard_centres(self.teeth)

    @property
    def tooth(self) -> Tooth:
        return self.tooth_at(self.teeth, self.spread)

    def _at_extreme_centres(self, more: int) -> list[Tooth]:
        """Few teeth are undercut at the closest centres, and pointed at the furthest."""
        return [self.tooth_at(self.broken_teeth + more, by) for by in (-self.closer, self.further)]

    def tooth_at(self, teeth: int, spread: float) -> Tooth:
        pair = self.pair._replace(teeth=teeth, centres=self.standard_centres(teeth) + spread)
        return Tooth.of(pair, self.least_backlash, self.lag - _SPARE_LAG)
