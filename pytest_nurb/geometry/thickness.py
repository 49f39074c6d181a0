"""Where a solid is thinnest."""

from typing import NamedTuple

import numpy as np
from manifold3d import Manifold

from pytest_nurb.geometry.space import Axis, Box, Point
from pytest_nurb.geometry.triangles import normals_of

_MOST_RAYS = 3000
_PARALLEL = np.cos(np.radians(5))
_CREASE = 1e-3
_INSIDE = 1e-6


class Neck(NamedTuple):
    thickness: float
    at: Point


def thinnest(body: Manifold, within: Box, most: float) -> Neck | None:
    """The thinnest sheet, strand or notch that reaches into a box. A sharp edge is none of them."""
    mesh = body.to_mesh64()
    points, triangles = mesh.vert_properties[:, :3], mesh.tri_verts.astype(int)
    normals = normals_of(points[triangles])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-30)
    sides = np.c_[triangles.ravel(), np.roll(triangles, -1, axis=1).ravel()]
    one, other = np.lexsort(np.sort(sides).T).reshape(-1, 2).T
    starts, ends = points[sides[one].T]
    left, right = normals[one // 3], normals[other // 3]
    lengths = np.linalg.norm(ends - starts, axis=1)
    notched = (np.cross(left, right) * (ends - starts)).sum(axis=1) < -_CREASE * lengths
    low, high = np.array([within.along(axis) for axis in Axis]).T
    near = ((np.maximum(starts, ends) >= low) & (np.minimum(starts, ends) <= high)).all(axis=1)
    inwards = -(left + right)
    inwards /= np.linalg.norm(inwards, axis=1, keepdims=True).clip(1e-30)
    necks = []
    for edge in np.flatnonzero(near)[np.lexsort((-lengths[near], ~notched[near]))][:_MOST_RAYS]:
        start, way = (starts[edge] + ends[edge]) / 2, inwards[edge]
        for hit in body.ray_cast(start + _INSIDE * way, start + most * way)[:1]:
            if way @ hit.normal > (0 if notched[edge] else _PARALLEL):
                x, y, z = ((start + hit.position) / 2).tolist()
                necks.append(Neck(float(np.linalg.norm(hit.position - start)), (x, y, z)))
    return min(necks, default=None)
