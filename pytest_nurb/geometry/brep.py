"""From a B-rep to a `Part`. The only module that loads cadquery."""

import io
import math
import struct
from collections.abc import Callable, Iterator

import cadquery as cq
import numpy as np
from manifold3d import Manifold, ManifoldError, Mesh64
from OCP.BinTools import BinTools, BinTools_FormatVersion
from OCP.BRep import BRep_Builder, BRep_Tool
from OCP.BRepAdaptor import BRepAdaptor_Surface
from OCP.BRepMesh import BRepMesh_IncrementalMesh
from OCP.BRepTools import BRepTools
from OCP.gp import gp_Pnt
from OCP.IMeshTools import (
    IMeshTools_MeshAlgoType,
    IMeshTools_MeshAlgoType_Delabella,
    IMeshTools_MeshAlgoType_Watson,
    IMeshTools_Parameters,
)
from OCP.Poly import Poly_Triangulation
from OCP.TopAbs import TopAbs_FACE, TopAbs_FORWARD, TopAbs_REVERSED
from OCP.TopExp import TopExp
from OCP.TopLoc import TopLoc_Location
from OCP.TopoDS import TopoDS_Face
from OCP.TopTools import TopTools_IndexedMapOfShape
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.geometry.part import Part
from pytest_nurb.geometry.refine import refine
from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.space import CHORD, STRAY, Point

MAX_FACES = 5000
MAX_SIZE = 2000.0

# Chord and angle. The mesher now and then leaves a crack at one setting and none at the next.
_FACETINGS = ((CHORD, 0.5), (CHORD * 0.7, 0.3), (CHORD * 0.45, 0.2))
_OPEN = "the solid is not valid: its faces do not bound a volume cleanly"
_MESH_HEADER = struct.Struct("<ii??d")
_SAME = 1e-6
_WELDS = (1e-7, 1e-5, 5e-4)


class NotOneSolid(Exception):
    """The geometry is not exactly one valid solid. The message says what it is instead."""


def read_solid(brep: bytes) -> cq.Shape:
    """The one valid solid in a binary BREP. Bad bytes can crash the kernel: call it in a child."""
    solid = _only_solid(brep)
    if not solid.isValid():
        raise NotOneSolid(_OPEN)
    if not 0 < solid.Volume() < math.inf:
        raise NotOneSolid("the solid is not valid: it is inside out, or has no volume")
    corners = np.array([vertex.toTuple() for vertex in solid.Vertices()])
    if (size := np.ptp(corners, axis=0).max()) > MAX_SIZE:
        raise NotOneSolid(f"the solid is {size:.0f} mm across, over the limit of {MAX_SIZE:.0f}")
    return solid


def to_part(solid: cq.Shape, stray: float = STRAY) -> Part:
    body = _closed_surface(solid, stray)
    if (count := sum(piece.volume() > 1e-6 for piece in body.decompose())) > 1:
        raise NotOneSolid(f"expected one solid, found {count} separate bodies stored as one")
    return Part(body)


def same_shape(one: cq.Shape, brep: bytes) -> bool:
    """Whether a BREP is a solid of the same volume, area and inertia, wherever it stands."""
    try:
        # Nearly always it is not, and the volume says so before the slow test of validity.
        if not math.isclose(one.Volume(), _only_solid(brep).Volume(), rel_tol=_SAME):
            return False
        other = read_solid(brep)
    except NotOneSolid:
        return False
    inertias = [np.array(cq.Shape.matrixOfInertia(solid)) for solid in (one, other)]
    return math.isclose(one.Area(), other.Area(), rel_tol=_SAME) and bool(
        np.abs(inertias[0] - inertias[1]).max() <= _SAME * inertias[0].max()
    )


def sample_brep() -> bytes:
    """A tube, made without a boolean, which would start the kernel's threads."""
    outer, inner = (cq.Wire.makeCircle(radius, (0, 0, 0), (0, 1, 0)) for radius in (7, 4.3))
    stream = io.BytesIO()
    cq.Solid.extrudeLinear(outer, [inner], (0, 12, 0)).exportBin(stream)
    return stream.getvalue()


def _only_solid(brep: bytes) -> cq.Shape:
    try:
        shape = cq.Shape.importBin(io.BytesIO(brep))
    except Exception as error:  # the kernel's exceptions share no narrower base
        raise NotOneSolid("the geometry is truncated or is not a BREP") from error
    bodies = _leaves(shape)
    solids = [body for body in bodies if body.ShapeType() == "Solid"]
    loose = sorted({body.ShapeType().lower() for body in bodies if body.ShapeType() != "Solid"})
    if len(solids) != 1:
        found = f"{len(solids)} solids" if solids else f"only a {loose[0]}" if loose else "nothing"
        raise NotOneSolid(f"expected one solid, found {found}")
    if loose:
        raise NotOneSolid(f"expected one solid, found a loose {loose[0]} beside it")
    solid = solids[0]
    if (faces := _face_count(solid)) > MAX_FACES:
        raise NotOneSolid(f"the solid has {faces} faces, over the limit of {MAX_FACES}")
    if not faces:
        raise NotOneSolid(_OPEN)
    return solid


def _face_count(solid: cq.Shape) -> int:
    faces = TopTools_IndexedMapOfShape()
    TopExp.MapShapes_s(solid.wrapped, TopAbs_FACE, faces)
    return int(faces.Extent())


def _leaves(shape: cq.Shape) -> list[cq.Shape]:
    if shape.ShapeType() in ("Compound", "CompSolid"):
        return [leaf for child in shape for leaf in _leaves(child)]
    return [shape]


def _closed_surface(solid: cq.Shape, stray: float) -> Manifold:
    """Facet the solid. Only a watertight surface is ever measured."""
    faces = solid.Faces()
    for _ in _meshings(solid, faces, stray):
        if facets := _facets(faces, stray):
            for distance in _WELDS:
                try:
                    return Manifold(_welded(*facets, distance))
                except ManifoldError:
                    continue
    raise MeasurementFailed("the kernel could not facet this valid solid into a closed surface")


def _meshings(solid: cq.Shape, faces: list[cq.Face], stray: float) -> Iterator[None]:
    """Leaves one mesh after another on the faces: quick ones, then careful ones, ever finer."""
    # Four times as fast, but it drops some curved faces and cracks on others. That risk pays only
    # on large splines, where it is twenty times as fast, and for which a task allows more `stray`.
    if stray > STRAY or all(face.geomType() in ("PLANE", "CYLINDER", "CONE") for face in faces):
        _mesh(solid, *_FACETINGS[0], algorithm=IMeshTools_MeshAlgoType_Delabella)
        for face in faces:
            if BRep_Tool.Triangulation_s(face.wrapped, TopLoc_Location()) is None:
                _mesh(face, *_FACETINGS[0])
        yield
    for attempt, (chord, angle) in enumerate([_FACETINGS[0], *_FACETINGS]):
        _mesh(solid, chord, angle, careful=attempt > 0)
        yield


def _mesh(
    shape: cq.Shape,
    chord: float,
    angle: float,
    *,
    algorithm: IMeshTools_MeshAlgoType = IMeshTools_MeshAlgoType_Watson,
    careful: bool = False,
) -> None:
    settings = IMeshTools_Parameters()
    settings.Deflection, settings.Angle, settings.MeshAlgo = chord, angle, algorithm
    # Its search for stray facets takes ten times as long as `refine`, which follows anyway.
    settings.ControlSurfaceDeflection = careful
    BRepTools.Clean_s(shape.wrapped)
    BRepMesh_IncrementalMesh(shape.wrapped, settings)


def _facets(faces: list[cq.Face], stray: float) -> tuple[Points, np.ndarray] | None:
    points, triangles, count = [], [], 0
    for face in faces:
        orientation = face.wrapped.Orientation()
        location = TopLoc_Location()
        mesh = BRep_Tool.Triangulation_s(face.wrapped, location)
        # An internal face bounds no material, and a face left unmeshed shows up as a crack.
        if mesh is None or orientation not in (TopAbs_FORWARD, TopAbs_REVERSED):
            continue
        placement = location.Transformation()
        matrix = np.array([[placement.Value(i, j) for j in (1, 2, 3, 4)] for i in (1, 2, 3)])
        nodes, uvs, corners = _arrays(mesh)
        nodes = nodes @ matrix[:, :3].T + matrix[:, 3]
        if mesh.Deflection() > 3 * CHORD and mesh.HasUVNodes():
            nodes, corners = refine(nodes, uvs, corners, _surface(face), stray)
        flipped = (orientation == TopAbs_REVERSED) != (placement.VectorialPart().Determinant() < 0)
        triangles.append((corners[:, ::-1] if flipped else corners) + count)
        points.append(nodes)
        count += len(nodes)
    return (np.concatenate(points), np.concatenate(triangles)) if points else None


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


def _surface(face: cq.Face) -> Callable[[float, float], Point]:
    # One point is filled again and again: making one costs as much as placing it.
    place, point = BRepAdaptor_Surface(face.wrapped).D0, gp_Pnt()
    return lambda u, v: place(u, v, point) or point.Coord()


def _welded(points: Points, triangles: np.ndarray, distance: float) -> Mesh64:
    pairs = KDTree(points).query_pairs(distance, output_type="ndarray")
    links = coo_array((np.ones(len(pairs)), (pairs[:, 0], pairs[:, 1])), shape=(len(points),) * 2)
    _, groups = connected_components(links, directed=False)
    _, first = np.unique(groups, return_index=True)
    return Mesh64(points[first], np.ascontiguousarray(groups[triangles], dtype=np.uint64))
