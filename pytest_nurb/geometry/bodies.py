"""What takes part in a motion, and the record of one."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from pytest_nurb.geometry.approach import Facets
from pytest_nurb.geometry.gauges import Gauge
from pytest_nurb.geometry.part import Part
from pytest_nurb.geometry.paths import AT_REST, Path, Pose
from pytest_nurb.geometry.regions import Points

# Thirteen lines through a point: along the edges of a cube and its diagonals.
_LINES = [
    np.divide(each, np.linalg.norm(each))
    for each in itertools.product((1, 0, -1), repeat=3)
    if each > (0, 0, 0)
]


@dataclass(frozen=True, eq=False)
class Body:
    name: str
    """As a message calls it, such as `the lid`."""
    solid: Part | Gauge
    """A part is printed, and so is off by the tolerance. A gauge is bought or given, and exact."""
    path: Path | None = None
    """Bodies that share one move as one. With none, it stays where it is."""
    rides_on: Sequence["Body"] = ()
    """Those that it is not swept against, as a screw is not against the links that it joins."""

    _poses: dict[float, Pose] = field(default_factory=dict, init=False, repr=False)
    _runs: dict[bytes, Pose] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        if self.gauge.is_empty():
            raise ValueError(f"{self.name} is empty, so it could never be in the way")

    @property
    def gauge(self) -> Gauge:
        return self.solid.body if isinstance(self.solid, Part) else self.solid

    @cached_property
    def facets(self) -> Facets:
        return Facets(self.gauge)

    def along(self, path: Path | None) -> "Body":
        return replace(self, path=path)

    def pose(self, share: float) -> Pose:
        if self.path and share not in self._poses:
            self._poses[share] = self.path.pose(share)
        return self._poses.get(share, AT_REST)

    def poses(self, shares: Points) -> Pose:
        """Most of the pairs that it is in ask for the same ones."""
        if (key := shares.tobytes()) not in self._runs:
            self._runs[key] = np.array([self.pose(share) for share in shares.tolist()])
        return self._runs[key]

    def at(self, share: float) -> Gauge:
        return self.gauge.transform(self.pose(share)[:3]) if self.path else self.gauge


@dataclass(frozen=True)
class Motion:
    """For the viewer."""

    bodies: Sequence[Body]
    frames: Sequence[Sequence[Pose]]
    """Each has a pose for each body."""

    @classmethod
    def of(cls, bodies: Sequence[Body], until: float = 1, steps: int = 48) -> "Motion":
        shares = np.linspace(0, until, steps + 1).tolist()
        return cls(bodies, [[body.pose(share) for body in bodies] for share in shares])


def allowance(one: Body, other: Body, tolerance: float) -> float:
    """By how much printing can close or widen the gap between two bodies."""
    return tolerance * sum(isinstance(each.solid, Part) for each in (one, other))


def is_thicker(overlap: Gauge, thickness: float) -> bool:
    """Whether anything is left of it when each side loses half of that."""
    if (volume := overlap.volume()) <= 1e-9:
        return False
    if 2 * volume > thickness * overlap.surface_area():  # even on average
        return True
    left = overlap
    for line, way in itertools.product(_LINES, (0.5, -0.5)):
        if left.volume() <= 1e-9:
            return False
        left ^= overlap.translate(line * way * thickness)
    return bool(left.volume() > 1e-9)
