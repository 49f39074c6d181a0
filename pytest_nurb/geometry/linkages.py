"""The paths of links that turn on parallel joints, when one of them is turned."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from pytest_nurb.geometry.joints import Joint
from pytest_nurb.geometry.part import Part
from pytest_nurb.geometry.paths import Path, Pose, shifted, turned
from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.space import Y
from pytest_nurb.geometry.verdict import HOLDS, Verdict, fault

_STEP = 0.25
_TRIES = 6
_CLOSED = 1e-9


@dataclass(frozen=True)
class Linkage:
    paths: Mapping[Part, Path]
    """Of each link, as far as they get. There are none if they cannot start."""
    verdict: Verdict
    """Whether they get all the way, with no dead point and no other way to go."""


def drive(
    joints: Sequence[Joint], ground: Sequence[Part], links: Sequence[Part], degrees: float
) -> Linkage:
    """Turn the first link, by the right-hand rule. Other parts, such as pins, are left out."""
    expected = f"links that follow a turn of {abs(degrees):.1f}°"
    if not joints:
        return Linkage({}, fault(expected, "no joint", links[0].box.middle))
    axis, loops = joints[0].axis, _Loops(joints, ground, links)
    # A section across Y has X and then Z, which is the left-hand order.
    hand = -1 if axis is Y else 1
    steps = math.ceil(abs(degrees) / _STEP)
    states = loops.follow(np.linspace(0, hand * math.radians(degrees), steps + 1))
    verdict = HOLDS
    if (reached := abs(degrees) * (len(states) - 1) / steps) < abs(degrees):
        found = f"a dead point after {reached:.1f}°" if reached else "them locked, or loose"
        verdict = fault(expected, found, joints[0].middle)
        verdict = verdict.missed_by(abs(degrees) / reached - 1, 0.1) if reached else verdict
    if not reached:
        return Linkage({}, verdict)

    def path(link: int) -> Path:
        def pose(share: float) -> Pose:
            step = min(int(at := share * (len(states) - 1)), len(states) - 2)
            before, after = states[step : step + 2, link]
            u, v, angle = before + (after - before) * (at - step)
            turn = turned(axis, loops.middle.tolist(), hand * math.degrees(angle))
            return shifted(axis.point(0, (u, v))) @ turn

        return Path(pose, reached, "°")

    return Linkage({link: path(index) for index, link in enumerate(links)}, verdict)


class _Loops:
    """A state has each link's two shifts and its turn about `middle`. The ground's is last."""

    def __init__(
        self, joints: Sequence[Joint], ground: Sequence[Part], links: Sequence[Part]
    ) -> None:
        numbers = {part: n for n, part in enumerate(links)} | dict.fromkeys(ground, len(links))
        self.middle: Points = np.mean([joint.centre for joint in joints], axis=0)
        self._count = len(links)
        self._pivots = [
            (complex(*(joint.centre - self.middle)), joined[0], other)
            for joint in joints
            for joined in [sorted({numbers[part] for part in joint.parts if part in numbers})]
            for other in joined[1:]
        ]

    def follow(self, angles: Points) -> Points:
        """The state at each angle of the first link, up to where there is not just one."""
        states = [np.zeros((self._count + 1, 3))]
        slopes = self._gaps(states[0], 0)[1]
        if np.linalg.matrix_rank(slopes, 1e-6) < 3 * self._count:
            return np.array(states)
        for angle in angles[1:]:
            state, before = 2 * states[-1] - states[-2:][0], slopes
            for _ in range(_TRIES):
                gaps, slopes = self._gaps(state, angle)
                if np.abs(gaps).max() < _CLOSED:
                    break
                state[:-1] -= np.linalg.lstsq(slopes, gaps)[0].reshape(-1, 3)
            else:
                break
            # It changes sign where two ways to go cross, as when a parallelogram lies flat.
            if np.linalg.slogdet(np.linalg.pinv(before) @ slopes).sign <= 0:
                break
            states.append(state)
        return np.array(states)

    def _gaps(self, state: Points, angle: float) -> tuple[Points, Points]:
        """How far each pivot is from closing, and how that changes with the state."""
        gaps = np.zeros(len(self._pivots), complex)
        slopes = np.zeros((len(self._pivots), self._count + 1, 3), complex)
        for row, (centre, *pair) in enumerate(self._pivots):
            for link, sign in zip(pair, (1, -1), strict=True):
                arm = centre * np.exp(1j * state[link, 2])
                gaps[row] += sign * (complex(*state[link, :2]) + arm)
                slopes[row, link] = sign, sign * 1j, sign * 1j * arm
        flat = slopes[:, :-1].reshape(len(gaps), 3 * self._count)
        driven = np.eye(3 * self._count)[2:3]
        return np.r_[gaps.real, gaps.imag, state[0, 2] - angle], np.r_[flat.real, flat.imag, driven]
