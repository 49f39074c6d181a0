"""The paths of links that turn on parallel joints, when one of them is turned."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from pytest_nurb.geometry.joints import Joint
from pytest_nurb.geometry.loops import Loops, Pivot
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
    axis, middle = joints[0].axis, np.mean([joint.centre for joint in joints], axis=0)
    numbers = {part: n for n, part in enumerate(links, 1)} | dict.fromkeys(ground, 0)
    pivots = [
        Pivot(complex(*(joint.centre - middle)), tuple(joined))
        for joint in joints
        if (joined := sorted({numbers[part] for part in joint.parts if part in numbers}))
    ]
    loops = Loops(pivots, len(links) + 1)
    # A section across Y has X and then Z, which is the left-hand order.
    hand = -1 if axis is Y else 1
    steps = math.ceil(abs(degrees) / _STEP)
    states = _follow(loops, np.linspace(0, hand * math.radians(degrees), steps + 1))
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
            turn = turned(axis, middle.tolist(), hand * math.degrees(angle))
            return shifted(axis.point(0, (u, v))) @ turn

        return Path(pose, reached, "°")

    return Linkage({link: path(index) for index, link in enumerate(links, 1)}, verdict)


def _follow(loops: Loops, angles: Points) -> Points:
    """The state at each angle of the first link, up to where there is not just one."""
    states = [np.zeros((loops.count, 3))]
    driven = np.eye(3 * loops.count - 3)[2:3]
    slopes = np.r_[loops.gap_slopes(states[0]), driven]
    if np.linalg.matrix_rank(slopes, 1e-6) < driven.size:
        return np.array(states)
    for angle in angles[1:]:
        state, before = 2 * states[-1] - states[-2:][0], slopes
        for _ in range(_TRIES):
            gaps = np.r_[loops.gaps(state), state[1, 2] - angle]
            slopes = np.r_[loops.gap_slopes(state), driven]
            if np.abs(gaps).max() < _CLOSED:
                break
            state[1:] -= np.linalg.lstsq(slopes, gaps)[0].reshape(-1, 3)
        else:
            break
        # It changes sign where two ways to go cross, as when a parallelogram lies flat.
        if np.linalg.slogdet(np.linalg.pinv(before) @ slopes).sign <= 0:
            break
        states.append(state)
    return np.array(states)
