"""Following a linkage from closed, until its lids have been through their poses."""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Loops, Path, Point, Points, Pose

from .cabinet import Size

if TYPE_CHECKING:
    from scipy.interpolate import CubicHermiteSpline

# Between the places at which the poses are sought.
_SPACING = 0.04
_SHORTEST = 0.01


@dataclass(frozen=True)
class Visit:
    """Where the lids come nearest to a pose."""

    travel: float
    miss: float


@dataclass(frozen=True)
class Way:
    states: "CubicHermiteSpline"
    """By the travel of whichever pivot or end is the fastest."""
    visits: list[Visit]
    """One for each pose. They are in order if every pose is met."""
    end: float

    @classmethod
    def followed(cls, loops: Loops, size: Size) -> "Way":
        states = loops.follow(1j)
        travels = np.linspace(0, states.x[-1], math.ceil(states.x[-1] / _SPACING) + 1)
        ends = loops.ends(states(travels))
        misses = [np.abs(ends - target).max(axis=1) for target in size.targets]
        visits, start = [], 0
        for miss in misses:
            met = np.flatnonzero(miss[start:] <= size.near + g.PLAY)
            step = start + int(met[0] if met.size else miss[start:].argmin())
            visits.append(Visit(float(travels[step]), float(miss[step])))
            start = step if met.size else start
        return cls(states, visits, max(_SHORTEST, *(each.travel for each in visits)))

    @cached_property
    def travels(self) -> Points:
        """Close enough that no dead point lies unseen between two."""
        steps = self.states.x[self.states.x < self.end]
        return np.union1d(steps, np.linspace(0, self.end, math.ceil(self.end) + 1))

    def path(self, body: int, origin: Point) -> Path:
        """`origin` is where the cabinet's is, in the assembly."""
        centre = complex(*origin[:2])

        def pose(share: float) -> Pose:
            x, y, angle = self.states(share * self.end)[body].tolist()
            turn = cmath.rect(1, angle)
            shift = complex(x, y) + centre - turn * centre
            pose = np.eye(4)
            pose[:2] = (turn.real, -turn.imag, 0, shift.real), (turn.imag, turn.real, 0, shift.imag)
            return pose

        return Path(pose, 100, "% of its way", np.linspace(0, 1, 129).tolist())
