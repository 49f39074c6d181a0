"""The faces of a faceted solid as the kernel stores them, with their exact normals."""

from collections.abc import Iterator

import cadquery as cq
import numpy as np
from OCP.BRepAdaptor import BRepAdaptor_Surface
from OCP.GeomAbs import GeomAbs_Plane
from OCP.gp import gp_Pnt, gp_Vec

from pytest_nurb.geometry.faceting import FaceMesh, mesh_on
from pytest_nurb.geometry.regions import Points

_POLE = 1e-9


class StoredFace:
    def __init__(self, face: cq.Face, mesh: FaceMesh) -> None:
        self._face, self._uvs, self._side = face, mesh.uvs, -1 if mesh.flipped else 1
        self._surface = BRepAdaptor_Surface(face.wrapped)
        self._flat = self._surface.GetType() == GeomAbs_Plane
        self.nodes = mesh.nodes
        self.corners = mesh.corners[:, ::-1] if mesh.flipped else mesh.corners

    @property
    def area(self) -> float:
        return self._face.Area()

    @property
    def middle(self) -> Points:
        """Where its parameters are halfway, which need not be on the face."""
        u, v = (self._uvs.min(axis=0) + self._uvs.max(axis=0)) / 2
        return np.array(self._surface.Value(u, v).Coord())

    def normals(self) -> Points:
        """Outward at each node, and zero at a pole or a tip."""
        point, along_u, along_v = gp_Pnt(), gp_Vec(), gp_Vec()
        found = []
        for u, v in self._uvs[: 1 if self._flat else None].tolist():
            self._surface.D1(u, v, point, along_u, along_v)
            found.append(along_u.Crossed(along_v).Coord())
        normals = self._side * np.array(found)
        lengths = np.linalg.norm(normals, axis=1, keepdims=True)
        units = np.where(lengths > _POLE * lengths.max(), normals / lengths.clip(1e-300), 0)
        return np.broadcast_to(units, self.nodes.shape)

    def curvature(self, node: int) -> float:
        """The mean curvature there, which is NaN at a pole."""
        if self._flat:
            return 0
        vectors = [gp_Vec() for _ in range(5)]
        self._surface.D2(*self._uvs[node], gp_Pnt(), *vectors)
        u, v, uu, vv, uv = (np.array(vector.Coord()) for vector in vectors)
        normal = self._side * np.cross(u, v)
        size = np.linalg.norm(normal)
        bending = (u @ u * vv - 2 * (u @ v) * uv + v @ v * uu) @ normal
        return float(bending / (2 * size**3)) if size > _POLE else np.nan


def stored_faces(solid: cq.Shape) -> Iterator[StoredFace]:
    """It must have been made into a `Part`, which leaves a mesh on each face."""
    for face in solid.Faces():
        if (mesh := mesh_on(face)) and len(mesh.corners):
            yield StoredFace(face, mesh)
