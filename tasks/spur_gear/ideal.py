"""The best teeth that the requirements allow, from theory. An instance's limits come from them."""

import math
from typing import NamedTuple

import numpy as np

from pytest_nurb.geometry import Points

from .pair import Pair

LAND_DEPTH = 0.1
"""How far below its tip a tooth's land is measured, so that the tip may be flat or rounded."""

_SAMPLES = 500


class Tooth(NamedTuple):
    """The fullest tooth at some backlash, from the mate's reach outwards."""

    pair: Pair
    radii: Points
    halves: Points
    first_contact: float

    @classmethod
    def of(cls, pair: Pair, backlash: float, lag: float) -> "Tooth":
        along = np.linspace(max(pair.first_contact, 0), pair.line / 2, _SAMPLES)
        flank = np.hypot(pair.base, along)
        undercut = (pair.involute(flank) - pair.fullest(flank)) * pair.radius > lag
        radii = np.linspace(pair.reach, pair.headroom, _SAMPLES)
        halves = pair.fullest(radii) - backlash / 2 / pair.radius
        return cls(pair, radii, halves, float(along[undercut].max(initial=along[0])))

    def tip(self, contact_ratio: float) -> float:
        return math.hypot(self.pair.base, self.first_contact + contact_ratio * self.pair.base_pitch)

    def best_contact_ratio(self, land: float, clearance: float) -> float:
        blunt = self.radii[2 * self.radii * np.sin(self.halves) >= land].max() + LAND_DEPTH
        tip = min(blunt, self.pair.headroom - clearance)
        return (math.sqrt(tip**2 - self.pair.base**2) - self.first_contact) / self.pair.base_pitch

    def width(self, radius: float) -> float:
        """Along the circle of this radius."""
        return 2 * radius * float(np.interp(radius, self.radii, self.halves))
