"""The geometry of two spur gears in mesh, one of them a standard involute.

Angles are in radians, about the axis of the gear being designed unless they are the mate's.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pytest_nurb.geometry import Points

DEDENDUM = 1.25


def unwound(base: float, radius: ArrayLike) -> Points:
    """How far round an involute has gone at this radius. Inside its base circle it is radial."""
    roll = np.sqrt(np.maximum(np.square(radius) / base**2 - 1, 0))
    return np.asarray(roll - np.arctan(roll))


class Pair(NamedTuple):
    teeth: int
    mate_teeth: int
    module: float
    pressure_angle: float
    centres: float

    @property
    def pitch(self) -> float:
        """The angle from one tooth to the next."""
        return math.tau / self.teeth

    @property
    def radius(self) -> float:
        """Of the pitch circle, on which play is measured."""
        return self.module * self.teeth / 2

    @property
    def base(self) -> float:
        return self.radius * math.cos(self.pressure_angle)

    @property
    def base_pitch(self) -> float:
        return self.base * self.pitch

    @property
    def ratio(self) -> float:
        return self.mate_teeth / self.teeth

    @property
    def mate_tip(self) -> float:
        return self.module * (self.mate_teeth / 2 + 1)

    @property
    def mate_root(self) -> float:
        return self.module * (self.mate_teeth / 2 - DEDENDUM)

    @property
    def reach(self) -> float:
        """How near the mate's tips come to the gear's axis."""
        return self.centres - self.mate_tip

    @property
    def headroom(self) -> float:
        """How near its roots come."""
        return self.centres - self.mate_root

    @property
    def line(self) -> float:
        """The line of action's length. Places on it are measured from the gear's base circle."""
        return math.sqrt(self.centres**2 - (self.base * (1 + self.ratio)) ** 2)

    @property
    def first_contact(self) -> float:
        """Where the mate's tip crosses the line of action. Below 0, it undercuts the gear."""
        return self.line - math.sqrt(self.mate_tip**2 - (self.base * self.ratio) ** 2)

    def mate_half(self, radius: ArrayLike) -> Points:
        """Half of the mate's angle that one of its teeth fills at this radius."""
        at_base = math.pi / 2 / self.mate_teeth + unwound(self.base, self.radius)
        return np.asarray(at_base - unwound(self.base * self.ratio, radius))

    def involute(self, radius: ArrayLike) -> Points:
        """Half the angle of an involute tooth that meshes with no backlash."""
        working = self.centres / (1 + self.ratio)
        half = self.pitch / 2 - self.ratio * self.mate_half(self.centres - working)
        return np.asarray(half + unwound(self.base, working) - unwound(self.base, radius))

    def trochoid(self, radius: Points) -> Points:
        """Half the angle that the corners of the mate's tips leave for a tooth."""
        centres, tip = self.centres, self.mate_tip
        own = np.arccos(((centres**2 + radius**2 - tip**2) / (2 * centres * radius)).clip(-1, 1))
        mates = np.arccos(((centres**2 + tip**2 - radius**2) / (2 * centres * tip)).clip(-1, 1))
        swept = self.ratio * self.mate_half(tip) + np.abs(own - self.ratio * mates)
        return np.asarray(self.pitch / 2 - swept)

    def fullest(self, radius: Points) -> Points:
        """Half the angle of the fullest tooth that the mate turns past."""
        involute, trochoid = self.involute(radius), self.trochoid(radius)
        fillet = radius < math.hypot(self.base, max(self.first_contact, 0))
        return np.where(fillet, trochoid, np.minimum(involute, trochoid))
