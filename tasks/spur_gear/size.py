"""The numbers of one instance, and those that follow from them."""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pytest_nurb.task import Dice, Probe, vary

from .ideal import Tooth
from .lightest import Design, least_volume, lightest, lowest
from .pair import Pair

# What the hardest size in the flex range leaves to spare.
_SPARE_LAG = 0.007
_SPARE_CONTACT = 0.02
_SPARE_HEIGHT = 1.06
_SPARE_VOLUME = 1.02


@dataclass(frozen=True)
class Size:
    teeth: int = 13
    centre_distance: float = 62.77
    broken_teeth: int = vary(13, 12, 14)
    """The count that the limits are set for. Probes change `teeth`, and leave this."""
    broken_centres: float = 62.77
    """And the centre distance."""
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
    ride: float = vary(0.6, 0.4, 0.8, step=0.05)
    stress: float = vary(30.0, 24.0, 36.0, step=0.5)
    load: float = 380.0
    rim: float = vary(2.4, 2.0, 2.8)
    modulus: float = vary(2400.0, 1900.0, 3200.0, step=50)
    stiffening: float = vary(1.05, 1.0, 1.12, step=0.01, gap=0.01)
    """How much taller than strength asks the lightest gear's tips are. It sets `give`."""
    web: float = vary(1.4, 1.2, 1.7, step=0.05)
    shaft_diameter: float = vary(8.0, 7.0, 9.0)
    key_width: float = vary(3.0, 2.2, 3.4)
    key_height: float = vary(1.4, 1.0, 1.7)
    slip: float = vary(0.1, 0.07, 0.15, step=0.01, gap=0.01)
    hub_wall: float = vary(2.2, 1.8, 2.5)
    hub_length: float = vary(9.0, 9.2, 11.5)
    """With a shorter or thinner hub, the largest gear's twist alone could exceed `give`."""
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

    @property
    def shear_modulus(self) -> float:
        return round(self.modulus / 2.7)

    @cached_property
    def contact_ratio(self) -> float:
        fewest = self._at_extreme_centres(-self.flex_range)
        best = min(each.best_contact_ratio(self.land, self.clearance) for each in fewest)
        return math.floor(100 * (best - _SPARE_CONTACT)) / 100

    @cached_property
    def room(self) -> float:
        """The fewest teeth bend most. The most teeth leave the wheel to twist most."""
        ends = (-self.flex_range, self.flex_range)
        tallest = max(lowest(self, t) for more in ends for t in self._at_extreme_centres(more))
        return math.ceil(10 * max(_SPARE_HEIGHT * tallest, self.hub_length + 1)) / 10

    @property
    def give(self) -> float:
        return math.ceil(1e4 * self._lightest.give) / 1e4

    @property
    def reference_volume(self) -> float:
        return self._lightest.volume

    @property
    def spreads(self) -> list[float]:
        """From the standard centres. Five, because the least volume dips between the ends."""
        return [round(each, 2) for each in np.linspace(-self.closer, self.further, 5).tolist()]

    @property
    def budget(self) -> float:
        spread = self.centre_distance - self.standard_centres(self.teeth)
        after = min(max(bisect_left(self.spreads, spread), 1), len(self.spreads) - 1)
        ends = self.spreads[after - 1 : after + 1]
        return float(np.interp(spread, ends, [self._budget(self.teeth, each) for each in ends]))

    @cached_property
    def budgets(self) -> str:
        counts = range(self.broken_teeth - self.flex_range, self.broken_teeth + self.flex_range + 1)
        rows = ((n, " / ".join(str(self._budget(n, by)) for by in self.spreads)) for n in counts)
        return "; ".join(f"{volumes} with {teeth} teeth" for teeth, volumes in rows)

    @property
    def budgets_at(self) -> str:
        return " / ".join(f"{spread:+g}" for spread in self.spreads)

    def _budget(self, teeth: int, spread: float) -> int:
        return 10 * math.ceil(_SPARE_VOLUME * least_volume(self, self._tooth(teeth, spread)) / 10)

    @cached_property
    def _lightest(self) -> Design:
        return lightest(self)

    def _at_extreme_centres(self, more: int) -> list[Tooth]:
        """Few teeth are undercut at the closest centres, and pointed at the furthest."""
        return [self._tooth(self.broken_teeth + more, by) for by in (-self.closer, self.further)]

    def _tooth(self, teeth: int, spread: float) -> Tooth:
        pair = self.pair._replace(teeth=teeth, centres=self.standard_centres(teeth) + spread)
        return Tooth.of(pair, self.least_backlash, self.lag - _SPARE_LAG)


def adjust(size: Size, dice: Dice) -> Size:
    standard = size.standard_centres(size.broken_teeth)
    # Enough that bare teeth must stand over twice as tall as the face.
    load = round(dice.between("load", 0.8, 0.88, 0.005) * size.face * size.stress * size.module)
    centres = dice.unround("centres", standard + 0.15, standard + 0.7)
    return replace(
        size,
        teeth=size.broken_teeth,
        centre_distance=centres,
        broken_centres=centres,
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
