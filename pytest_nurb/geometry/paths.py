"""Where a body goes: a pose for each share of its way, from 0 to 1."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.space import Axis

Pose: TypeAlias = Points
"""A rigid move from where a body stands in the assembly, as a 4 by 4 matrix. `@` chains them."""

AT_REST: Pose = np.eye(4)

_LONGEST_TURN = 20
_STEPS = 64


@dataclass(frozen=True, eq=False)
class Path:
    pose: Callable[[float], Pose]
    length: float
    unit: str = " mm"
    stations: Sequence[float] = tuple(np.linspace(0, 1, _STEPS + 1).tolist())
    """Shares between which it bends only one way. A sweep adds as many as it needs."""

    def __post_init__(self) -> None:
        if not 0 < self.length < math.inf:
            raise ValueError(f"a path needs a length above 0, and has {self.length}")

    def then(self, other: "Path") -> "Path":
        """This path, and from its end the other, whose axes and directions stay as they are."""
        split, end = self.length / (self.length + other.length), self.pose(1)

        def pose(share: float) -> Pose:
            if share <= split:
                return self.pose(share / split)
            return other.pose((share - split) / (1 - split)) @ end

        stations = [split * each for each in self.stations[:-1]]
        stations += [split + (1 - split) * each for each in other.stations]
        if self.unit != other.unit:
            return Path(pose, 100, "% of its way", stations)
        return Path(pose, self.length + other.length, self.unit, stations)


def shifted(by: Sequence[float]) -> Pose:
    pose = np.eye(4)
    pose[:3, 3] = by
    return pose


def turned(axis: Axis, centre: Sequence[float], degrees: float) -> Pose:
    """About the line along `axis` through this point of a section, by the right-hand rule."""
    pose, u, v = np.eye(4), (axis + 1) % 3, (axis + 2) % 3
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    pose[u, u], pose[u, v], pose[v, u], pose[v, v] = cos, -sin, sin, cos
    pivot = np.array(axis.point(0, centre))
    pose[:3, 3] = pivot - pose[:3, :3] @ pivot
    return pose


def slide(by: Sequence[float]) -> Path:
    return Path(
        lambda share: shifted([share * each for each in by]), math.hypot(*by), " mm", (0, 1)
    )


def turn(axis: Axis, centre: Sequence[float], degrees: float) -> Path:
    stations = np.linspace(0, 1, math.ceil(abs(degrees) / _LONGEST_TURN) + 1).tolist()
    return Path(lambda share: turned(axis, centre, share * degrees), abs(degrees), "°", stations)


def moved(points: Points, poses: Pose) -> Points:
    """Rows of points in a pose, or in each of several."""
    return np.asarray(points @ poses[..., :3, :3].swapaxes(-1, -2) + poses[..., None, :3, 3])
