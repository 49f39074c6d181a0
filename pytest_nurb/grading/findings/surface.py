"""A part's surface, with its faces as the shape has them and not as they happen to be stored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold, ManifoldError, Mesh64
from numpy.typing import NDArray

from pytest_nurb.geometry.faceting import WELDS
from pytest_nurb.geometry.links import close_pairs, groups
from pytest_nurb.geometry.part import Part
from pytest_nurb.geometry.regions import Points, Region, from_contours
from pytest_nurb.geometry.space import Point, Z
from pytest_nurb.geometry.triangles import normals_of
from pytest_nurb.grading.findings.stored_faces import StoredFace

Indices = NDArray[Any]
_Asked = TypeVar("_Asked", "Surface", "Face")
_Found = TypeVar("_Found")

ON_BED = 1e-3
TANGENT = np.radians(1)
"""Faces that meet at less than this have no crease between them."""

_SAME_NORMAL = np.radians(0.1)
# nurb rounds a place to two decimals, and the facets shift a centre a little more.
_SAME_PLACE = 0.02
_SKIN = 0.1
# Steps that never repeat, so that no row of samples follows a row of features.
_STEPS = np.array([0.7548776662, 0.5698402910])


class Surface:
    """Triangles that know their neighbours, and the exact normal at each of their corners.

    Side `3 * t + k` of triangle `t` runs from its corner `k` to the next.
    """

    def __init__(self, part: Part, stored: Sequence[StoredFace]) -> None:
        self.part, self.stored = part, stored
        self.answers: dict[object, Any] = {}
        nodes = np.concatenate([face.nodes for face in stored])
        self._firsts = np.cumsum([0, *(len(face.nodes) for face in stored)])
        unwelded = np.concatenate([f.corners + self._firsts[n] for n, f in enumerate(stored)])
        for distance in WELDS:
            vertex_of = groups(len(nodes), *close_pairs(nodes, distance))
            corners = vertex_of[unwelded]
            kept = (corners != np.roll(corners, 1, axis=1)).all(axis=1)
            self.corners, self._nodes = corners[kept], unwelded[kept]
            self.starts, self.ends = self.corners.ravel(), np.roll(self.corners, -1, axis=1).ravel()
            self.twins = _twins(self.starts, self.ends)
            if (self.twins != np.arange(len(self.twins))).all():
                break
        self.vertices = nodes[np.unique(vertex_of, return_index=True)[1]]
        self.triangles = self.vertices[self.corners]
        self.stored_of = np.searchsorted(self._firsts, self._nodes[:, 0], side="right") - 1
        crossed = normals_of(self.triangles)
        self.areas = np.linalg.norm(crossed, axis=1) / 2
        exact = np.concatenate([face.normals() for face in stored])[self._nodes]
        known = exact.any(axis=2, keepdims=True)
        self.facing = unit(np.where(known.any(axis=1), exact.sum(axis=1), crossed))
        self.normals = np.where(known, exact, self.facing[:, None])
        self._known = known.ravel()
        self.bed = float(self.vertices[:, Z].min())
        self.on_bed = self.triangles[:, :, Z].max(axis=1) <= self.bed + ON_BED
        self.face_of, self.patch_of = self._merged()
        """For each triangle, its face, and the faces that join that one without a crease."""
        self.faces = [Face(self, rows) for rows in split(np.arange(kept.sum()), self.face_of)]

    def faces_at(self, at: Point | None) -> list["Face"]:
        """Those that hold a stored face with this centre, or all."""
        if at is None:
            return self.faces
        distances = np.linalg.norm(self._centres - at, axis=2).min(axis=1)
        near = np.flatnonzero(distances <= distances.min() + _SAME_PLACE)
        return [self.faces[n] for n in np.unique(self.face_of[np.isin(self.stored_of, near)])]

    def border(self, rows: Indices) -> Indices:
        """The sides of these triangles that lead to none of them."""
        sides = (3 * rows[:, None] + np.arange(3)).ravel()
        return np.asarray(sides[~np.isin(self.twins[sides] // 3, rows)])

    def connected(self, rows: Indices) -> list[Indices]:
        """These triangles, which are sorted, in groups that join side to side."""
        beyond = self.twins.reshape(-1, 3)[rows] // 3
        own, side = np.nonzero(np.isin(beyond, rows))
        return split(rows, groups(len(rows), own, np.searchsorted(rows, beyond[own, side])))

    def chains(self, sides: Indices) -> list[Indices]:
        """These sides in groups that join end to end."""
        used, ends = np.unique([self.starts[sides], self.ends[sides]], return_inverse=True)
        starts, stops = ends.reshape(2, -1)
        return split(sides, groups(len(used), starts, stops)[starts])

    def segments(self, sides: Indices) -> Points:
        return np.stack([self.vertices[self.starts[sides]], self.vertices[self.ends[sides]]], 1)

    def lengths(self, sides: Indices) -> Points:
        return np.asarray(np.linalg.norm(np.diff(self.segments(sides), axis=1)[:, 0], axis=1))

    def normals_on(self, sides: Indices) -> Points:
        """At the middle of each side."""
        normals = self.normals.reshape(-1, 3)
        return unit(normals[sides] + normals[_next(sides)])

    def rises(self, sides: Indices) -> Points:
        """How steeply each side's triangle climbs away from it, as a sine."""
        start, end = self.segments(sides).transpose(1, 0, 2)
        along, across = unit(end - start), self.vertices[self.ends[_next(sides)]] - start
        return unit(across - along * dot(across, along)[:, None])[:, Z]

    def folds(self, sides: Indices) -> Points:
        """The angle by which the surface turns across each side. Above 0 it is concave."""
        start, end = self.segments(sides).transpose(1, 0, 2)
        own, other = self.normals_on(sides), self.normals_on(self.twins[sides])
        inward = np.cross(own, unit(end - start))
        return np.asarray(np.arctan2(dot(other, inward), dot(other, own)))

    def plan(self, rows: Indices) -> Region:
        """What these triangles, which all look down, cover when seen from above."""
        outlines = np.ascontiguousarray(self.triangles[rows][:, ::-1, :2])
        return from_contours(CrossSection.non_zero(list(outlines)).simplify(1e-6))

    def lines(self, sides: Indices) -> Region:
        """These sides, seen from above."""
        return shapely.line_merge(shapely.MultiLineString(list(self.segments(sides)[:, :, :2])))

    def scatter(self, rows: Indices, count: int) -> tuple[Points, Points]:
        """Points spread evenly over these triangles, and the normal at each."""
        totals = np.cumsum(self.areas[rows])
        chosen = rows[np.searchsorted(totals, (np.arange(count) + 0.5) / count * totals[-1])]
        shares = (0.5 + np.outer(range(count), _STEPS)) % 1
        shares = np.where(shares.sum(axis=1, keepdims=True) > 1, 1 - shares, shares)
        weights = np.c_[1 - shares.sum(axis=1), shares][:, :, None]
        points, normals = weights * self.triangles[chosen], weights * self.normals[chosen]
        return points.sum(axis=1), unit(normals.sum(axis=1))

    def spot(self, rows: Indices) -> Point:
        """A point on these triangles, near their middle."""
        return central(self.scatter(rows, 200)[0])

    def skin(self, rows: Indices) -> Manifold:
        """These triangles made just thick enough to be seen."""
        used, corners = np.unique(self.corners[rows], return_inverse=True)
        corners, count = corners.reshape(-1, 3), len(used)
        outward = np.zeros((count, 3))
        np.add.at(outward, corners, self.normals[rows])
        points, outward = self.vertices[used], _SKIN * unit(outward)
        rim = self.border(rows)
        a, b = np.searchsorted(used, [self.starts[rim], self.ends[rim]])
        walls = np.r_[np.c_[b, a, a + count], np.c_[b, a + count, b + count]]
        triangles = np.r_[corners, corners[:, ::-1] + count, walls]
        try:
            return Manifold(
                Mesh64(
                    np.r_[points + outward, points - outward / 10],
                    np.ascontiguousarray(triangles, dtype=np.uint64),
                )
            )
        except ManifoldError:  # they touch themselves at a corner
            return Manifold.hull_points(np.r_[points + outward, points])

    def holds(self, points: Points) -> Indices:
        """Whether each point is in the material."""
        return np.array(self.part.body.winding_number(np.ascontiguousarray(points)), dtype=bool)

    @cached_property
    def _centres(self) -> Points:
        """For each stored face, the two points that nurb may call its centre."""
        totals = np.zeros((len(self.stored), 3))
        np.add.at(totals, self.stored_of, self.triangles.mean(axis=1) * self.areas[:, None])
        areas = np.bincount(self.stored_of, self.areas, len(self.stored)).clip(1e-300)
        return np.stack([totals / areas[:, None], [face.middle for face in self.stored]], axis=1)

    def _merged(self) -> tuple[Indices, Indices]:
        """Two stored faces are one if neither the normal nor the curvature jumps between them."""
        own, other = np.repeat(self.stored_of, 3), self.stored_of[self.twins // 3]
        starts = np.flatnonzero(own < other)
        # The same vertex, as a corner of the triangle on the other side.
        opposite = _next(self.twins)
        normals = self.normals.reshape(-1, 3)
        gaps = np.linalg.norm(normals - normals[opposite], axis=1)
        starts = starts[self._known[starts] & self._known[opposite[starts]]]
        # An edge from a tip has only its other end to go by.
        ends = opposite[np.flatnonzero(own > other)]
        ends = ends[self._known[ends] & self._known[opposite[ends]]]
        corners = np.r_[starts, ends]
        smooth, same = [], []
        for seam in split(corners, own[corners] * len(self.stored) + own[opposite[corners]]):
            middle = seam[len(seam) // 2]
            pair = own[middle], own[opposite[middle]]
            if (crease := gaps[seam].max()) < TANGENT:
                smooth.append(pair)
            if crease < _SAME_NORMAL:
                one, two = self._curvature(middle), self._curvature(opposite[middle])
                if np.isclose(one, two, rtol=0.02, atol=1e-3):
                    same.append(pair)
        faces, patches = (
            groups(len(self.stored), *np.reshape(pairs, (-1, 2)).T) for pairs in (same, smooth)
        )
        return np.unique(faces[self.stored_of], return_inverse=True)[1], patches[self.stored_of]

    def _curvature(self, corner: int) -> float:
        face = int(self.stored_of[corner // 3])
        return self.stored[face].curvature(self._nodes.flat[corner] - self._firsts[face])


@dataclass(frozen=True, eq=False)
class Edge:
    """An unbroken stretch of the border between two faces."""

    sides: Indices
    beyond: "Face"
    length: float


@dataclass(frozen=True, eq=False)
class Face:
    surface: Surface
    rows: Indices
    """Its triangles."""

    @cached_property
    def area(self) -> float:
        return float(self.surface.areas[self.rows].sum())

    @cached_property
    def normals(self) -> Points:
        return np.asarray(self.surface.normals[self.rows].reshape(-1, 3))

    @cached_property
    def points(self) -> Points:
        return np.asarray(self.surface.triangles[self.rows].reshape(-1, 3))

    @property
    def flat(self) -> bool:
        return bool(np.ptp(self.normals, axis=0).max() < _SAME_NORMAL)

    @property
    def on_bed(self) -> bool:
        return bool(self.surface.on_bed[self.rows].all())

    @cached_property
    def edges(self) -> list[Edge]:
        surface = self.surface
        border = surface.border(self.rows)
        return [
            Edge(chain, surface.faces[beyond], float(surface.lengths(chain).sum()))
            for sides in split(border, surface.face_of[surface.twins[border] // 3])
            for beyond in [surface.face_of[surface.twins[sides[0]] // 3]]
            for chain in surface.chains(sides)
        ]


def remembered(measure: Callable[[_Asked], _Found]) -> Callable[[_Asked], _Found]:
    """Asked once about each surface or face. The surface keeps the answer, so none outlives it."""

    def once(asked: _Asked) -> _Found:
        answers = (asked.surface if isinstance(asked, Face) else asked).answers
        if (measure, asked) not in answers:
            answers[measure, asked] = measure(asked)
        found: _Found = answers[measure, asked]
        return found

    return once


def split(items: Indices, labels: Indices) -> list[Indices]:
    """The items of each label, in their order."""
    order = np.argsort(labels, kind="stable")
    return np.split(items[order], np.flatnonzero(np.diff(labels[order])) + 1) if len(items) else []


def unit(vectors: Points) -> Points:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-300))


def dot(these: Points, those: Points) -> Points:
    return np.asarray((these * those).sum(axis=-1))


def point(coordinates: Points) -> Point:
    x, y, z = coordinates.tolist()
    return x, y, z


def central(points: Points) -> Point:
    """The one that is nearest to their mean."""
    return point(points[np.linalg.norm(points - points.mean(axis=0), axis=1).argmin()])


def _next(sides: Indices) -> Indices:
    return np.asarray(sides - sides % 3 + (sides + 1) % 3)


def _twins(starts: Indices, ends: Indices) -> Indices:
    """For each side, the one that runs back along it. At a crack, itself."""
    count = starts.max() + 1
    forth, back = starts * count + ends, ends * count + starts
    order = np.argsort(forth)
    found = order[np.searchsorted(forth, back, sorter=order).clip(max=len(order) - 1)]
    return np.where(forth[found] == back, found, np.arange(len(order)))
