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
from OCP.BRepLib import BRepLib
from OCP.BRepMesh import BRepMesh_IncrementalMesh
from OCP.BRepTools import BRepTools
from OCP.gp import gp_Pnt, gp_Vec
from OCP.IMeshTools import (
    IMeshTools_MeshAlgoType,
    IMeshTools_MeshAlgoType_Delabella,
    IMeshTools_MeshAlgoType_Watson,
    IMeshTools_Parameters,
)
from OCP.Poly import Poly_Triangle, Poly_Triangulation
from OCP.TopAbs import TopAbs_FORWARD, TopAbs_REVERSED
from OCP.TopLoc import TopLoc_Location
from OCP.TopoDS import TopoDS_Face

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.geometry.delaunay import delaunay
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
# Along two sides of a unit square, and along its middle.
_LINES = np.array([(u / 20, v / 2) for v in range(3) for u in range(21)])
# An extrusion's length, as a share of its outline, for Delaunay triangles to run all along it.
_SQUEEZE = 1e-3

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
    solid: cq.Shape, stray: float, top_stray: float, quickly: bool = False
) -> tuple[Manifold, Points | None]:
    """Only a watertight surface is ever measured. The strays are a `Task`'s.

    If any top is coarser than the rest, the triangles of the rest come with it. `quickly`
    gives facets that are as close to the solid, but in another order and with other diagonals.
    """
    faces = solid.Faces()
    tops = [face for face in faces if top_stray > stray and _is_top(face)]
    rest = [face for face in faces if face not in tops]
    for _ in _meshings(solid, faces, stray, tops, top_stray, quickly):
        fine = _facets(rest, stray)
        if pieces := [*fine, *_facets(tops, top_stray)]:
            for distance in WELDS:
                with contextlib.suppress(ManifoldError):
                    body = Manifold(_welded(*_joined(pieces), distance))
                    return body, np.concatenate([at[each] for at, each in fine]) if tops else None
    raise MeasurementFailed("the kernel could not facet this valid solid into a closed surface")


def gains_from_haste(solid: cq.Shape, stray: float, top_stray: float) -> bool:
    """Whether `quickly` is of use. Plain solids and coarser facets have quick ways of their own."""
    return max(stray, top_stray) <= STRAY and any(f.geomType() not in _PLAIN for f in solid.Faces())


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
    solid: cq.Shape,
    faces: list[cq.Face],
    stray: float,
    tops: list[cq.Face],
    top_stray: float,
    quickly: bool,
) -> Iterator[None]:
    """Leaves one mesh after another on the faces: quick ones, then careful ones, ever finer."""
    # Up to twenty times as fast, but it drops some curved faces and cracks on others.
    sculpted = [face for face in faces if face.geomType() not in _PLAIN]
    if stray > STRAY or not sculpted:
        _mesh(solid, *_FACETINGS[0], algorithm=IMeshTools_MeshAlgoType_Delabella)
        for face in faces:
            if _triangulation(face) is None:
                _mesh(face, *_FACETINGS[0])
        yield
    elif quickly:
        _mesh(solid, *_FACETINGS[0], algorithm=IMeshTools_MeshAlgoType_Delabella)
        for face in sculpted:
            _mend_or_drop(face)
        if any(_triangulation(face) is None for face in faces):
            _mesh_the_rest(solid, faces)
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
    _mesh_the_rest(solid, tops)


def _triangulation(face: cq.Face) -> Poly_Triangulation | None:
    return BRep_Tool.Triangulation_s(face.wrapped, TopLoc_Location())


def _mend_or_drop(face: cq.Face) -> None:
    """Turn the quick mesher's edges to where the careful one puts them.

    It squeezes a long face into a square, and leaves needles that can read as a wall of no
    thickness.
    """
    if (mesh := _triangulation(face)) is None:
        return
    _, uvs, corners = _arrays(mesh)
    if (mended := delaunay(_unrolled(face, uvs), corners)) is None:
        BRep_Builder().UpdateFace(face.wrapped, None)
    elif len(changed := np.flatnonzero((mended != corners).any(axis=1))):
        for index, *nodes in (np.c_[changed, mended[changed]] + 1).tolist():
            mesh.SetTriangle(index, Poly_Triangle(*nodes))
        BRepLib.UpdateDeflection_s(face.wrapped)


def _unrolled(face: cq.Face, uvs: Points) -> Points:
    """Each parameter scaled by the face's mean length along it."""
    lengths = np.linalg.norm(_steps(SurfacePoints(face), uvs), axis=2).sum(axis=1) / 3
    return np.asarray((uvs - uvs.min(axis=0)) / np.ptp(uvs, axis=0) * lengths)


def _steps(surface: SurfacePoints, uvs: Points) -> Points:
    """For each parameter, the steps in space along three lines on which only it changes."""
    low, size = uvs.min(axis=0), np.ptp(uvs, axis=0)
    lines = [surface(low + size * each).reshape(3, -1, 3) for each in (_LINES, _LINES[:, ::-1])]
    return np.diff(lines, axis=2).reshape(2, -1, 3)


def _in_strips(mesh: FaceMesh, surface: SurfacePoints) -> np.ndarray:
    """Its triangles, turned to run along the face's straight lines if it is an extrusion.

    The kernel lays them across a tall one, and `refine` would then need sixty times as many.
    """
    steps = _steps(surface, mesh.uvs)
    along = np.linalg.norm(steps.sum(axis=1), axis=1)
    straight = along > (1 - 1e-9) * np.linalg.norm(steps, axis=2).sum(axis=1)
    if straight.sum() != 1:
        return mesh.corners
    squeezed = mesh.uvs / np.ptp(mesh.uvs, axis=0) * np.where(straight, _SQUEEZE, 1)
    turned = delaunay(squeezed, mesh.corners)
    return mesh.corners if turned is None else turned


def _mesh_the_rest(solid: cq.Shape, kept: list[cq.Face]) -> None:
    """Those of `kept` that have a mesh keep it, and the other faces join on."""
    meshes = map(_triangulation, kept)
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
            surface = SurfacePoints(face)
            nodes, corners = refine(nodes, mesh.uvs, _in_strips(mesh, surface), surface, stray)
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
