"""A mesh as an array of triangles, each of three corners."""

import numpy as np
from manifold3d import Manifold

from pytest_nurb.geometry.regions import Points


def surface(body: Manifold) -> Points:
    mesh = body.to_mesh64()
    return np.asarray(mesh.vert_properties[:, :3][mesh.tri_verts])


def normals_of(triangles: Points) -> Points:
    """Outward, and each twice as long as its triangle's area."""
    a, b, c = triangles.transpose(1, 0, 2)
    return np.asarray(np.cross(b - a, c - a))
