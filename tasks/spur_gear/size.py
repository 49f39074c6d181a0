"""An instance's dimensions, the limits that follow from them, and its probes."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from pytest_nurb.task import Dice, Probe

from .dimensions import Dimensions
from .expected import Figures, expected

# The limits, as multiples of what the reference is expected to need. They leave room for
# the solver's error, so that the reference would meet them under an exact solver too.
_SPARE_MOVEMENT, _SPARE_FLEXED, _SPARE_VOLUME = 1.04, 1.06, 1.04


@dataclass(frozen=True)
class Size(Dimensions):
    @property
    def reference_volume(self) -> float:
        return self._expected(self.broken_teeth, self.spreads[1]).volume

    @property
    def spreads(self) -> list[float]:
        """From the standard centres: the least, the broken gear's own, and the most."""
        own = self.broken_centres - self.standard_centres(self.broken_teeth)
        return [-self.closer, round(own, 6), self.further]

    @property
    def limits(self) -> Figures:
        stated = np.array([self._stated(self.teeth, each) for each in self.spreads])
        return Figures(*(float(np.interp(self.spread, self.spreads, each)) for each in stated.T))

    @cached_property
    def table(self) -> str:
        counts = range(self.broken_teeth - self.flex_range, self.broken_teeth + self.flex_range + 1)
        rows = ["| `teeth` | spread | `give` | `tilt` | `budget` |", "|---|---|---|---|---|"]
        for teeth, spread in product(counts, self.spreads):
            give, tilt, volume = self._stated(teeth, spread)
            rows.append(f"| {teeth} | {spread:+g} | {give:.1f} | {tilt:.1f} | {volume:.0f} |")
        return "\n".join(rows)

    def _stated(self, teeth: int, spread: float) -> Figures:
        own = (teeth, spread) == (self.broken_teeth, self.spreads[1])
        give, tilt, volume = self._expected(teeth, spread)
        spare = _SPARE_MOVEMENT if own else _SPARE_FLEXED
        budget = 10 * math.ceil(_SPARE_VOLUME * volume / 10)
        return Figures(round(spare * give, 1), round(spare * tilt, 1), budget)

    def _expected(self, teeth: int, spread: float) -> Figures:
        return expected(self, self.tooth_at(teeth, spread))


def adjust(size: Size, dice: Dice) -> Size:
    standard = size.standard_centres(size.broken_teeth)
    centres = dice.unround("centres", standard + 0.15, standard + 0.7)
    return replace(size, teeth=size.broken_teeth, centre_distance=centres, broken_centres=centres)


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
