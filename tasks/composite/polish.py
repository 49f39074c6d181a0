"""Where polish may take material from a solid: along each of its convex edges."""

from collections.abc import Iterator, Sequence

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray

from pytest_nurb.geometry import CORNER_CUT, PLAY, POLISH, Axis, Box, Gauge, Points, union

ROUGH = 0.03
"""How far the solid's circles may stray. Each of their sides costs a wedge, so few is quick."""

_LEG = POLISH + 2 * PLAY + ROUGH
# Two facets of a round face turn by less than this, and two faces by more.
_SMOOTH = np.cos(np.radians(25))


def polish_zones(solid: Gauge, near: Sequence[Box]) -> Gauge:
    """All that a chamfer or a fillet of `POLISH` could remove, on the edges near these boxes."""
    edges = _ConvexEdges(solid)
    wanted = edges.meeting(near, CORNER_CUT * _LEG)
    hulls = [*edges.wedges()[wanted], *edges.corners(wanted)]
    return union(Manifold.hull_points(points) for points in hulls)


class _ConvexEdges:
    def __init__(self, solid: Gauge) -> None:
        mesh = solid.simplify(1e-6).to_mesh64()
        self._points, triangles = np.array(mesh.vert_properties), np.array(mesh.tri_verts, int)
        corners = self._points[triangles]
        normals = _unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
        sides = np.c_[triangles.ravel(), np.roll(triangles, -1, axis=1).ravel()]
        one, other = np.lexsort(np.sort(sides, axis=1).T).reshape(-1, 2).T
        ends, first, second = sides[one], normals[one // 3], normals[other // 3]
        along = _unit(self._points[ends[:, 1]] - self._points[ends[:, 0]])
        turn = (first * second).sum(axis=1)
        convex = (turn < _SMOOTH) & ((np.cross(first, second) * along).sum(axis=1) > 0.01)
        self._ends, self._along = ends[convex], along[convex]
        # A fillet on an acute edge reaches further along each face than its radius.
        legs = _LEG * np.sqrt((1 - turn[convex]) / (1 + turn[convex])).clip(1, 2)[:, None]
        self._legs = [legs * np.cross(first, along)[convex], legs * np.cross(along, second)[convex]]
        self._away = np.stack([self._along, -self._along], axis=1)
        self._meeting = np.bincount(self._ends.ravel(), minlength=len(self._points))

    def meeting(self, boxes: Sequence[Box], reach: float) -> NDArray[np.intp]:
        ends = self._points[self._ends]
        spans = np.array([[box.along(axis) for axis in Axis] for box in boxes])
        low, high = ends.min(axis=1)[:, None] - reach, ends.max(axis=1)[:, None] + reach
        return np.flatnonzero(
            ((low <= spans[..., 1]) & (high >= spans[..., 0])).all(axis=2).any(axis=1)
        )

    def wedges(self) -> Points:
        """Each runs past its ends, as far as a mitre with the next edge would."""
        bend = np.zeros_like(self._points)
        np.add.at(bend, self._ends, self._away)
        half_turn = np.arcsin(np.linalg.norm(bend, axis=1).clip(0.02, 1.85) / 2)
        past = np.where(self._meeting == 2, np.tan(half_turn), 1) * _LEG
        ends = self._points[self._ends] - self._away * past[self._ends][..., None]
        return np.concatenate([ends, *(ends + leg[:, None] for leg in self._legs)], axis=1)

    def corners(self, edges: NDArray[np.intp]) -> Iterator[Points]:
        """Where three chamfers meet, the kernel cuts deeper than any one of them."""
        for index in np.unique(self._ends[edges]):
            if self._meeting[index] >= 3:
                steps = CORNER_CUT * _LEG * self._away[self._ends == index]
                yield self._points[index] + np.r_[np.zeros((1, 3)), steps]


def _unit(vectors: Points) -> Points:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12))
