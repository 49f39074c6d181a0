"""The rules about small features: `hole_ceiling` and `pin`."""

import math
from collections.abc import Iterator

import numpy as np

from pytest_nurb.geometry.regions import Points, circle_points
from pytest_nurb.geometry.space import CHORD, Point, Z
from pytest_nurb.geometry.verdict import fault
from pytest_nurb.grading.findings.finding import Fault, Ruling
from pytest_nurb.grading.findings.surface import ON_BED, Face, Surface, point, remembered, unit

_LEVEL = 0.97
_SAME_PLACE = 0.1
_UPRIGHT = math.sqrt(1 - 0.99**2)
_STOUT, _PRINTABLE, _SLENDER = 5.0, 3.0, 2
_ROUND, _DOUBT = 0.005, 1e-4
_OPENING = 0.05


def hole_ceiling(surface: Surface, at: Point | None) -> list[Ruling]:
    found: list[Ruling] = [
        hole
        for _, hole in _pierced_ceilings(surface)
        if at is None or math.dist(at, hole.verdict.at or at) < _SAME_PLACE
    ]
    return found or ["no hole rises from inside a flat ceiling there"]


def holes_in_split_ceilings(surface: Surface) -> list[Fault]:
    """Where a split runs through a hole, nurb sees no hole but two overhangs."""
    holes = _pierced_ceilings(surface)
    return [hole for face, hole in holes if np.ptp(surface.stored_of[face.rows])]


def pin(surface: Surface, at: Point | None) -> list[Ruling]:
    rulings = []
    for whole in _cylinders(surface):
        # nurb places a leaning pin's top over some other point of its axis.
        leeway = _SAME_PLACE + abs(whole.axis[:2]).sum() * surface.part.box.z.size
        if at is None or math.dist(at, whole.top) < leeway:
            rulings.append(whole.ruling())
    return rulings or ["no thin, upright cylinder ends there"]


@remembered
def _pierced_ceilings(surface: Surface) -> list[tuple[Face, Fault]]:
    return [(face, hole) for face in surface.faces for hole in _holes_in(face)]


def _holes_in(face: Face) -> Iterator[Fault]:
    surface = face.surface
    if face.normals[0, Z] > -_LEVEL or not face.flat:
        return
    if face.points[:, Z].min() <= surface.bed + ON_BED:
        return
    for loop in surface.chains(surface.border(face.rows)):
        starts, ends = (surface.segments(loop) - face.points[0]).transpose(1, 0, 2)
        inner = np.cross(starts, ends).sum(axis=0) @ face.normals[0] < 0
        # Round a boss that hangs through the ceiling, every edge is concave.
        if inner and (surface.folds(loop) < 0).any():
            low, high = starts.min(axis=0) + face.points[0], starts.max(axis=0) + face.points[0]
            width = (high - low)[:2].min()
            found = f"one {width:.1f} across that starts on air, in a flat ceiling"
            verdict = fault("each hole's rim to rest on something", found, point((low + high) / 2))
            yield Fault(verdict.missed_by(width, 3), int(loop[0]))


class _Cylinder:
    """The faces of one upright, outward cylinder, however far apart they lie on it."""

    def __init__(self, face: Face, axis: Points, centre: Points, radius: float) -> None:
        self.faces, self.axis, self.centre, self.radius = [face], axis, centre, radius

    def holds(self, face: Face) -> bool:
        offsets = face.points - self.radius * face.normals - self.centre
        return bool(np.linalg.norm(np.cross(offsets, self.axis), axis=1).max() < _ROUND)

    @property
    def heights(self) -> Points:
        return np.concatenate([face.points[:, Z] for face in self.faces])

    @property
    def top(self) -> Points:
        climb = (self.heights.max() - self.centre[Z]) / self.axis[Z]
        return np.asarray(self.centre + climb * self.axis)

    def ruling(self) -> Ruling:
        surface = self.faces[0].surface
        rows = np.concatenate([face.rows for face in self.faces])
        diameter, height = 2 * self.radius, np.ptp(self.heights)
        if height < _SLENDER * diameter - _DOUBT:
            return "the cylinder is a stub, with too little height to snap"
        if _widest_gap(surface.normals[rows]) > _OPENING:
            return "the cylinder does not stand free all round"
        ring = circle_points(self.top[:2].tolist(), self.radius + 5 * CHORD, 72)
        if surface.holds(np.c_[ring, np.full(len(ring), self.top[Z] + CHORD)]).any():
            return "the cylinder carries something on its top, so it is no free pin"
        expected = f"a pin at least {_STOUT:g} across, or at most {_SLENDER} times as tall"
        verdict = fault(expected, f"one {diameter:.2f} by {height:.1f}", point(self.top))
        miss = min(_STOUT, height / _SLENDER) - diameter + _DOUBT
        verdict = verdict.missed_by(miss, 2).showing(surface.skin(rows))
        return Fault(verdict, self.faces[0], "fail" if diameter < _PRINTABLE - _DOUBT else "warn")


@remembered
def _cylinders(surface: Surface) -> list[_Cylinder]:
    """Those that are thin enough to be a pin."""
    found: list[_Cylinder] = []
    for face in surface.faces:
        if np.abs(face.normals[:, Z]).max() > _UPRIGHT or face.flat:
            continue
        if whole := next((each for each in found if each.holds(face)), None):
            whole.faces.append(face)
            continue
        axis = np.linalg.eigh(face.normals.T @ face.normals)[1][:, 0]
        axis = unit(axis * np.sign(axis[Z]))
        # Across its axis, each point is the centre plus the radius times its normal.
        normals = face.normals - face.normals.mean(axis=0)
        radius = ((face.points - face.points.mean(axis=0)) * normals).sum() / (normals**2).sum()
        whole = _Cylinder(face, axis, (face.points - radius * face.normals).mean(axis=0), radius)
        if 0 < 2 * radius < _STOUT - _DOUBT and axis[Z] > _LEVEL and whole.holds(face):
            found.append(whole)
    return found


def _widest_gap(normals: Points) -> float:
    """The widest angle about the vertical that none of these triangles faces."""
    headings = normals[:, :, :2] @ (1, 1j)
    turns = np.angle(headings / headings[:, :1])
    starts = (np.angle(headings[:, 0]) + turns.min(axis=1)) % math.tau
    order = np.argsort(starts)
    starts, ends = starts[order], (starts + np.ptp(turns, axis=1))[order]
    covered = np.maximum.accumulate(np.r_[ends.max() - math.tau, ends])[:-1]
    return float((starts - covered).max())
