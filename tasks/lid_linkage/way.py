"""Following a linkage from closed, until its lids have been through their poses."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.interpolate import CubicHermiteSpline

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Path, Point, Points, Pose, Z

from .cabinet import Size
from .kinematics import Loops

# What the fastest point moves in a step, and the places in one at which the poses are sought.
_STEP, _PLACES = 2.0, 50
_SHORTEST_STEP = 0.01
_MOST_STEPS = 4000
# Neighbouring headings differ by far less, unless the step has jumped to another branch.
_SWERVE = 0.1


@dataclass(frozen=True)
class Visit:
    """Where the lids come nearest to a pose."""

    travel: float
    miss: float


@dataclass(frozen=True)
class Way:
    states: CubicHermiteSpline
    """By the travel of whichever pivot or end is the fastest."""
    visits: list[Visit]
    """One for each pose. They are in order if every pose is met."""
    end: float

    @classmethod
    def followed(cls, loops: Loops, size: Size) -> "Way":
        states = _states(loops)
        travels = np.linspace(0, states.x[-1], _PLACES * round(states.x[-1] / _STEP) + 2)
        ends = loops.ends(states(travels))
        misses = [np.abs(ends - target).max(axis=1) for target in size.targets]
        visits, start = [], 0
        for miss in misses:
            met = np.flatnonzero(miss[start:] <= size.near + g.PLAY)
            step = start + int(met[0] if met.size else miss[start:].argmin())
            visits.append(Visit(float(travels[step]), float(miss[step])))
            start = step if met.size else start
        return cls(states, visits, max(_SHORTEST_STEP, *(each.travel for each in visits)))

    @cached_property
    def travels(self) -> Points:
        """Close enough that no dead point lies unseen between two."""
        steps = self.states.x[self.states.x < self.end]
        return np.union1d(steps, np.linspace(0, self.end, math.ceil(self.end) + 1))

    def path(self, body: int, origin: Point) -> Path:
        spline = type(self.states).construct_fast(self.states.c[:, :, body].copy(), self.states.x)
        back = g.shifted([-each for each in origin])

        def pose(share: float) -> Pose:
            x, y, angle = spline(share * self.end)
            there = g.shifted((origin[0] + x, origin[1] + y, origin[2]))
            return there @ g.turned(Z, (0, 0), math.degrees(angle)) @ back

        return Path(pose, 100, "% of its way", np.linspace(0, 1, 129).tolist())


def _states(loops: Loops) -> CubicHermiteSpline:
    """Until it is closed again, or can go no further."""
    states, travels = [np.zeros((loops.count, 3))], [0.0]
    headings, closed, by = [loops.heading(states[0])], loops.places(states[0]), _STEP
    while by > _SHORTEST_STEP and len(states) < _MOST_STEPS:
        state = loops.step(states[-1], headings[-1], by)
        if state is not None:
            heading = loops.heading(state, headings[-1])
            expected = states[-1] + by * (heading + headings[-1]) / 2
            turn = loops.places(state + 1e-3 * heading) - loops.places(state + 1e-3 * headings[-1])
            off = np.abs(loops.places(expected) - loops.places(state)).max()
        if state is None or np.abs(turn).max() > 1e-3 * 2 * _SWERVE or off > _SWERVE / 10:
            by /= 2
            continue
        states.append(state)
        headings.append(heading)
        travels.append(travels[-1] + by)
        by = min(2 * by, _STEP)
        if travels[-1] > 5 * _STEP and np.abs(loops.places(state) - closed).max() < _STEP:
            break
    if len(states) == 1:
        return CubicHermiteSpline([0, _SHORTEST_STEP], states * 2, [0 * headings[0]] * 2)
    return CubicHermiteSpline(travels, states, headings)
