"""A ring of teeth of any form, and the play between two of them as they turn."""

import math
from dataclasses import dataclass, field

import numpy as np
import shapely

from pytest_nurb.geometry.regions import Points, Region, grow, pieces

ALIKE = 0.02
"""Outlines that are this near count as one."""

_FEWEST = 5
_SHALLOWEST = 0.5
_RADIAL_STEP = 0.015
_MOST_RADII = 400
_POSITIONS = 48


@dataclass(frozen=True)
class Flanks:
    """At each radius, the angle from the middle of a tooth to either of its sides."""

    count: int
    radii: Points
    ahead: Points
    """Anticlockwise."""
    behind: Points

    def mirrored(self) -> "Flanks":
        return Flanks(self.count, self.radii, self.behind, self.ahead)


@dataclass(frozen=True, eq=False)
class Teeth:
    outline: shapely.Polygon
    """About the origin."""
    count: int
    root: float
    tip: float
    phase: float
    """The angle of one tooth's middle."""

    _flanks: dict[float, Flanks] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, shape: Region) -> "Teeth | None":
        if not (outline := pieces(shape)[0]).contains(shapely.Point(0, 0)):
            return None
        points = _points(outline)
        root, tip = float(np.abs(points).min()), float(np.abs(points).max())
        _, angles, rises = _crossings(points, np.array([(root + tip) / 2]))
        if tip - root < _SHALLOWEST or (count := int(rises.sum())) < _FEWEST:
            return None
        starts, ends = angles[rises], np.roll(angles, -1)[rises]
        middles = starts + (ends - starts) % math.tau / 2
        return cls(
            outline, count, root, tip, float(np.angle(np.exp(1j * count * middles).sum())) / count
        )

    def flanks(self, grown: float) -> Flanks:
        """Grown, they are the most that any tooth has. Otherwise they are the least."""
        if grown not in self._flanks:
            self._flanks[grown] = self._measured(grown)
        return self._flanks[grown]

    def thinnest(self, up_to: float) -> float:
        """Of any tooth, from its root up to this radius."""
        flanks = self.flanks(0)
        widths = (flanks.ahead + flanks.behind) * flanks.radii
        return float(widths[flanks.radii <= max(up_to, flanks.radii[0])].min())

    def _measured(self, grown: float) -> Flanks:
        points = _points(pieces(grow(self.outline, grown))[0] if grown else self.outline)
        low, high = np.abs(points).min(), np.abs(points).max()
        steps = min(math.ceil((high - low) / _RADIAL_STEP), _MOST_RADII)
        radii = np.linspace(low + 1e-4, high - 1e-3, steps + 1)
        index, angles, rises = _crossings(points, radii)
        pitch, sides = math.tau / self.count, []
        for sign, side in ((1, ~rises), (-1, rises)):
            reach = (sign * (angles[side] - self.phase) + pitch / 4) % pitch - pitch / 4
            worst = np.full(len(radii), -np.inf if grown > 0 else np.inf)
            (np.maximum if grown > 0 else np.minimum).at(worst, index[side], reach)
            sides.append(worst)
        # Where a circle misses some teeth or gaps, a gap is filled or a tooth has ended.
        lacking = np.bincount(index[rises], minlength=len(radii)) < self.count
        is_low = radii < (low + high) / 2
        if grown > 0:
            ahead, behind = (np.where(lacking & is_low, pitch / 2, each) for each in sides)
            return Flanks(self.count, radii, ahead, behind)
        kept = np.cumsum(lacking & ~is_low) == 0
        return Flanks(self.count, radii[kept], sides[0][kept], sides[1][kept])


@dataclass(frozen=True)
class Play:
    """At each position through one tooth, how far along its pitch circle the mate can turn."""

    back: Points
    forth: Points

    @property
    def backlash(self) -> Points:
        return self.forth - self.back

    @property
    def unevenness(self) -> float:
        """How far the mate runs ahead and falls behind, on the worse side."""
        if not np.isfinite(self.backlash).all():
            return math.inf
        return float(max(np.ptp(self.back), np.ptp(self.forth)))


def play_between(one: Flanks, mate: Flanks, centres: float) -> Play:
    """One tooth goes right past the mate, which turns at the exact ratio."""
    pitch, ratio = math.tau / one.count, one.count / mate.count
    tip, mate_tip = one.radii[-1], mate.radii[-1]
    reach = math.acos(np.clip((centres**2 + tip**2 - mate_tip**2) / (2 * centres * tip), -1, 1))
    teeth = math.ceil(reach / pitch + 0.5)
    turns = np.arange(-teeth * _POSITIONS, teeth * _POSITIONS)[:, None] * pitch / _POSITIONS
    limits = []
    for sign, own, theirs in ((1, one.ahead, mate.ahead), (-1, one.behind, mate.behind)):
        from_mate = centres - one.radii * np.exp(1j * turns) * np.exp(1j * sign * own)
        radii = np.abs(from_mate)
        near = radii <= mate_tip
        in_gap = -np.angle(from_mate[near]) - np.broadcast_to(turns, near.shape)[near] * ratio
        wall = math.pi / mate.count - np.interp(radii[near], mate.radii, theirs)
        pushes = np.full(near.shape, -np.inf)
        pushes[near] = sign * in_gap - wall
        limits.append(sign * pushes.max(axis=1).reshape(-1, _POSITIONS).max(axis=0))
    back, forth = (each * centres / (1 + ratio) for each in limits)
    return Play(back, forth)


def _points(outline: shapely.Polygon) -> np.ndarray:
    """Anticlockwise, as complex numbers, with the first again at the end."""
    ring = shapely.orient_polygons(outline).exterior.segmentize(0.15)
    return np.asarray(shapely.get_coordinates(ring) @ [1, 1j])


def _crossings(points: np.ndarray, radii: Points) -> tuple[np.ndarray, Points, np.ndarray]:
    """Wherever the outline crosses one of these circles: which, at what angle, and if outwards."""
    lengths = np.abs(points)
    rank = np.searchsorted(radii, lengths)
    counts = np.abs(np.diff(rank))
    edge = np.repeat(np.arange(len(counts)), counts)
    nth = np.arange(len(edge)) - np.repeat(np.cumsum(counts) - counts, counts)
    index = np.minimum(rank[:-1], rank[1:])[edge] + nth
    rise = lengths[edge + 1] - lengths[edge]
    at = points[edge] + (points[edge + 1] - points[edge]) * (radii[index] - lengths[edge]) / rise
    return index, np.angle(at), rise > 0
