"""From a valid solid to a watertight mesh."""

import contextlib
import io
import math
import struct
from collections.abc import Iterator
from dataclasses import dataclass

import cadquery as cq
import numpy as np
from manifold3d import Manifold, ManifoldError, Mesh64
from OCP.BinTools import BinTools, BinTools_FormatVersion
from OCP.BRep import BRep_Builder, BRep_Tool
from OCP.BRepGProp import BRepGProp_Face
from OCP.BRepMesh import BRepMesh_IncrementalMesh
from OCP.BRepTools import BRepTools
from OCP.gp import gp_Pnt, gp_Vec
from OCP.IMeshTools import (
    IMeshTools_MeshAlgoType,
    IMeshTools_MeshAlgoType_Delabella,
    IMeshTools_MeshAlgoType_Watson,
    IMeshTools_Parameters,
)
from OCP.Poly import Poly_Triangulation
from OCP.TopAbs import TopAbs_FORWARD, TopAbs_REVERSED
from OCP.TopLoc import TopLoc_Location
from OCP.TopoDS import TopoDS_Face

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.geometry.links import close_pairs, groups
from pytest_nurb.geometry.refine import refine
from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.space import CHORD, STRAY
from pytest_nurb.geometry.surface_points import SurfacePoints

# Chord and angle. The mesher now and then leaves a crack at one setting and none at the next.
_FACETINGS = ((CHORD, 0.5), (CHORD * 0.7, 0.3), (CHORD * 0.45, 0.2))
_MESH_HEADER = struct.Struct("<ii??d")
_PLAIN = "PLANE", "CYLINDER", "CONE"
WELDS = (1e-7, 1e-5, 5e-4)
# A top leans back from vertical by this much.
_LEAN = math.radians(10)
# Even steps could meet every tooth of a gear at the same spot. These never repeat.
_SAMPLES = np.outer(range(256), (2**0.5, 3**0.5)) % 1

_Facets = tuple[Points, np.ndarray]


@dataclass(frozen=True)
class FaceMesh:
    nodes: Points
    uvs: Points
    corners: np.ndarray
    flipped: bool
    """Whether its triangles, and its surface's own normal, look into the material."""
    deflection: float


def closed_surface(
    solid: cq.Shape, stray: float, top_stray: float
) -> tuple[Manifold, Points | None]:
    """Only a watertight surface is ever measured. The strays are a `Task`'s.

    If any top is coarser than the rest, the triangles of the rest come with it.
    """
    faces = solid.Faces()
    tops = [face for face in faces if top_stray > stray and _is_top(face)]
    rest = [face for face in faces if face not in tops]
    for _ in _meshings(solid, faces, stray, tops, top_stray):
        fine = _facets(rest, stray)
        if pieces := [*fine, *_facets(tops, top_stray)]:
            for distance in WELDS:
                with contextlib.suppress(ManifoldError):
                    body = Manifold(_welded(*_joined(pieces), distance))
                    return body, np.concatenate([at[each] for at, each in fine]) if tops else None
    raise MeasurementFailed("the kernel could not facet this valid solid into a closed surface")


def _is_top(face: cq.Face) -> bool:
    """Whether it is sculpted and looks upwards all over, so that no wall or ceiling is in it."""
    if face.geomType() in _PLAIN:
        return False
    up = -1 if face.wrapped.Location().Transformation().IsNegative() else 1
    u0, u1, v0, v1 = BRepTools.UVBounds_s(face.wrapped)
    surface, point, normal = BRepGProp_Face(face.wrapped), gp_Pnt(), gp_Vec()
    for u, v in (_SAMPLES * (u1 - u0, v1 - v0) + (u0, v0)).tolist():
        surface.Normal(u, v, point, normal)
        if up * normal.Z() < math.sin(_LEAN) * normal.Magnitude():
            return False
    return True


def _meshings(
    solid: cq.Shape, faces: list[cq.Face], stray: float, tops: list[cq.Face], top_stray: float
) -> Iterator[None]:
    """Leaves one mesh after another on the faces: quick ones, then careful ones, ever finer."""
    # Four times as fast, but it drops some curved faces and cracks on others. That risk pays only
    # on large splines, where it is twenty times as fast, and for which a task allows more `stray`.
    # Its facets on those can also read as a wall of no thickness, so it is no default there.
    if stray > STRAY or all(face.geomType() in _PLAIN for face in faces):
        _mesh(solid, *_FACETINGS[0], algorithm=IMeshTools_MeshAlgoType_Delabella)
        for face in faces:
            if BRep_Tool.Triangulation_s(face.wrapped, TopLoc_Location()) is None:
                _mesh(face, *_FACETINGS[0])
        yield
    if tops:
        _mesh_tops_first(solid, tops, top_stray)
        yield
    for attempt, (chord, angle) in enumerate([_FACETINGS[0], *_FACETINGS]):
        _mesh(solid, chord, angle, careful=attempt > 0)
        yield


def _mesh_tops_first(solid: cq.Shape, tops: list[cq.Face], stray: float) -> None:
    """Coarsely within their outlines. The other faces then join on to those outlines."""
    BRepTools.Clean_s(solid.wrapped)
    _mesh(
        cq.Compound.makeCompound(tops),
        *_FACETINGS[0],
        inside=stray,
        algorithm=IMeshTools_MeshAlgoType_Delabella,
    )
    meshes = (BRep_Tool.Triangulation_s(face.wrapped, TopLoc_Location()) for face in tops)
    deflections = [(mesh, mesh.Deflection()) for mesh in meshes if mesh is not None]
    # The kernel keeps a face's mesh only if that claims to be fine enough.
    for mesh, _ in deflections:
        mesh.Deflection(0.0)
    _mesh(solid, *_FACETINGS[0], afresh=False)
    for mesh, deflection in deflections:
        mesh.Deflection(deflection)


def _mesh(
    shape: cq.Shape,
    chord: float,
    angle: float,
    *,
    algorithm: IMeshTools_MeshAlgoType = IMeshTools_MeshAlgoType_Watson,
    careful: bool = False,
    inside: float = 0,
    afresh: bool = True,
) -> None:
    settings = IMeshTools_Parameters()
    settings.Deflection, settings.Angle, settings.MeshAlgo = chord, angle, algorithm
    # Its search for stray facets takes ten times as long as `refine`, which follows anyway.
    settings.ControlSurfaceDeflection = careful
    settings.DeflectionInterior = inside or chord
    if afresh:
        BRepTools.Clean_s(shape.wrapped)
    BRepMesh_IncrementalMesh(shape.wrapped, settings)


def mesh_on(face: cq.Face) -> FaceMesh | None:
    """The mesh that the kernel left on it. An internal face bounds no material, and has none."""
    orientation = face.wrapped.Orientation()
    location = TopLoc_Location()
    mesh = BRep_Tool.Triangulation_s(face.wrapped, location)
    if mesh is None or orientation not in (TopAbs_FORWARD, TopAbs_REVERSED):
        return None
    placement = location.Transformation()
    matrix = np.array([[placement.Value(i, j) for j in (1, 2, 3, 4)] for i in (1, 2, 3)])
    nodes, uvs, corners = _arrays(mesh)
    flipped = (orientation == TopAbs_REVERSED) != (placement.VectorialPart().Determinant() < 0)
    nodes = nodes @ matrix[:, :3].T + matrix[:, 3]
    return FaceMesh(nodes, uvs, corners, flipped, mesh.Deflection())


def _facets(faces: list[cq.Face], stray: float) -> list[_Facets]:
    found = []
    for face in faces:
        # A face left unmeshed shows up as a crack.
        if (mesh := mesh_on(face)) is None:
            continue
        nodes, corners = mesh.nodes, mesh.corners
        if mesh.deflection > 3 * CHORD and len(mesh.uvs):
            nodes, corners = refine(nodes, mesh.uvs, corners, SurfacePoints(face), stray)
        found.append((nodes, corners[:, ::-1] if mesh.flipped else corners))
    return found


def _joined(pieces: list[_Facets]) -> _Facets:
    points, triangles = zip(*pieces, strict=True)
    firsts = np.cumsum([0, *map(len, points[:-1])])
    return np.concatenate(points), np.concatenate(list(map(np.add, triangles, firsts)))


def _arrays(mesh: Poly_Triangulation) -> tuple[Points, Points, np.ndarray]:
    """Nodes, their UVs and triangles, cut from a binary BREP, which is far faster than asking."""
    face, stream = TopoDS_Face(), io.BytesIO()
    BRep_Builder().MakeFace(face, mesh)
    BinTools.Write_s(
        face, stream, True, False, BinTools_FormatVersion.BinTools_FormatVersion_VERSION_4
    )
    data = stream.getvalue().partition(b"Triangulations 1\n")[2]
    nodes, triangles, has_uvs, _, _ = _MESH_HEADER.unpack_from(data)
    numbers = np.frombuffer(data, "<f8", nodes * (3 + 2 * has_uvs), _MESH_HEADER.size)
    corners = np.frombuffer(data, "<i4", 3 * triangles, _MESH_HEADER.size + numbers.nbytes)
    points, uvs = np.split(numbers, [3 * nodes])
    return points.reshape(-1, 3), uvs.reshape(-1, 2), corners.reshape(-1, 3).astype(int) - 1


def _welded(points: Points, triangles: np.ndarray, distance: float) -> Mesh64:
    vertex_of = groups(len(points), *close_pairs(points, distance))
    _, first = np.unique(vertex_of, return_index=True)
    return Mesh64(points[first], np.ascontiguousarray(vertex_of[triangles], dtype=np.uint64))
