"""A mesh as an array of triangles, each of three corners."""

import numpy as np
from manifold3d import Manifold

from pytest_nurb.geometry.regions import Points


def triangles_of(body: Manifold) -> Points:
    mesh = body.to_mesh64()
    return np.asarray(mesh.vert_properties[:, :3][mesh.tri_verts])


def normals_of(triangles: Points) -> Points:
    """Outward, and each twice as long as its triangle's area."""
    a, b, c = triangles.transpose(1, 0, 2)
    return np.asarray(np.cross(b - a, c - a))


def nearest_points(flat: Points) -> Points:
    """For each triangle in a plane, the point on its sides that is nearest to the origin."""
    sides = np.roll(flat, -1, axis=1) - flat
    shares = -(flat * sides).sum(axis=2) / (sides**2).sum(axis=2).clip(1e-30)
    feet = flat + shares.clip(0, 1)[:, :, None] * sides
    return np.asarray(feet[np.arange(len(feet)), (feet**2).sum(axis=2).argmin(axis=1)])
