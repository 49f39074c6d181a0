"""How far a fault reaches into a gauge, which is what a margin is made of."""

import itertools
import math

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray

from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.space import Point
from pytest_nurb.geometry.triangles import normals_of, triangles_of

# Points times triangles in the first look, which bounds its time.
_PAIRS = 300_000
_FEWEST_TRIANGLES = 12
_ZOOMS = 4
_PAIRS_AT_ONCE = 20_000
_NEARBY = 0.3
_CORNERS_AND_MIDDLES = np.array(
    [np.divide(each, sum(each)) for each in itertools.product((0, 1), repeat=3) if any(each)]
)


def reach_into(gauge: Manifold, wrong: Manifold, right: Manifold, inside: Point) -> float:
    """How far the wrong share of a gauge lies from the gauge's surface, or from its right share.

    A skin along one side is near both. A film across the gauge is far from its surface, and a hole
    through a thin gauge is far from what is right. `inside` is a point deep in the wrong share.
    """
    if right.is_empty():
        return math.inf
    triangles = triangles_of(wrong)
    return max(
        max(_farthest(triangles, surface), float(surface.distances(np.array([inside]))[0]))
        for surface in (_Surface(gauge), _Surface(right))
    )


class _Surface:
    def __init__(self, solid: Manifold) -> None:
        corners = triangles_of(solid)
        normals = normals_of(corners)
        sizes = np.linalg.norm(normals, axis=1, keepdims=True)
        proper = sizes[:, 0] > 1e-12
        corners, normals = corners[proper], normals[proper] / sizes[proper]
        edges = np.roll(corners, -1, axis=1) - corners
        lengths = np.linalg.norm(edges, axis=2, keepdims=True)
        along = edges / lengths
        # For each triangle: along its three edges, outward from them, and its normal.
        axes = np.concatenate([along, np.cross(along, normals[:, None]), normals[:, None]], axis=1)
        starts = np.concatenate([corners, corners, corners[:, :1]], axis=1)
        self.count = len(corners)
        self._lows, self._highs = corners.min(axis=1).T.copy(), corners.max(axis=1).T.copy()
        self._axes = axes.transpose(1, 2, 0).copy()
        self._offsets = (axes * starts).sum(axis=2).T[:, None]
        self._lengths = lengths.transpose(1, 2, 0)

    def distances(self, points: Points) -> Points:
        """From points that lie close together, so that most triangles are too far to matter."""
        low, high = points.min(axis=0)[:, None], points.max(axis=0)[:, None]
        apart = np.maximum(self._lows - high, low - self._highs).max(axis=0)
        tried = max(apart.min(initial=math.inf), 0) + _NEARBY
        found = self._among(points, apart <= tried)
        return found if found.max() <= tried else self._among(points, apart <= found.max())

    def _among(self, points: Points, near: NDArray[np.bool_]) -> Points:
        local = points @ self._axes[..., near] - self._offsets[..., near]
        along, outward, height = local[:3], local[3:6], local[6]
        to_edge = ((along - along.clip(0, self._lengths[..., near])) ** 2 + outward**2).min(axis=0)
        squares = height**2 + to_edge * (outward.max(axis=0) > 0)
        return np.asarray(np.sqrt(squares.min(axis=1, initial=math.inf)))


def _farthest(triangles: Points, surface: _Surface) -> float:
    """The greatest distance from these triangles to the surface, sought on a choice of them."""
    half = max(_FEWEST_TRIANGLES, _PAIRS // (2 * len(_CORNERS_AND_MIDDLES) * (surface.count + 1)))
    ordered = triangles[np.argsort(-np.linalg.norm(normals_of(triangles), axis=1), kind="stable")]
    chosen = np.concatenate([ordered[:half], ordered[half :: len(ordered) // half + 1]])
    farthest = 0.0
    for _ in range(_ZOOMS):
        points = _CORNERS_AND_MIDDLES @ chosen
        pairs = len(points) * len(_CORNERS_AND_MIDDLES) * surface.count
        groups = np.array_split(points, min(len(points), pairs // _PAIRS_AT_ONCE + 1))
        found = [surface.distances(group.reshape(-1, 3)) for group in groups]
        distances = np.concatenate(found).reshape(len(chosen), -1)
        best, point = np.unravel_index(distances.argmax(), distances.shape)
        farthest = max(farthest, float(distances[best, point]))
        chosen = (chosen[best : best + 1] + points[best, point]) / 2
    return farthest
