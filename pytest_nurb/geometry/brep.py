"""From a B-rep to a `Part`. Only this module, `brep_parts` and `faceting` load cadquery."""

import io
import math
from functools import lru_cache

import cadquery as cq
import numpy as np
from OCP.BRep import BRep_Tool
from OCP.BRepGProp import BRepGProp
from OCP.GProp import GProp_GProps
from OCP.Standard import Standard_OutOfMemory
from OCP.TopAbs import TopAbs_FACE, TopAbs_ShapeEnum, TopAbs_VERTEX
from OCP.TopExp import TopExp
from OCP.TopoDS import TopoDS
from OCP.TopTools import TopTools_IndexedMapOfShape

from pytest_nurb.geometry.faceting import closed_surface
from pytest_nurb.geometry.part import Part
from pytest_nurb.geometry.space import STRAY, Point
from pytest_nurb.processes import require_memory

MAX_FACES = 5000
MAX_SIZE = 2000.0

_OPEN = "the solid is not valid: its faces do not bound a volume cleanly"
_SAME = 1e-6


class NotOneSolid(Exception):
    """The geometry is not exactly one valid solid. The message says what it is instead."""


def read_solid(brep: bytes) -> cq.Shape:
    """The one valid solid in a binary BREP. Bad bytes can crash the kernel: call it in a child."""
    solid = _only_solid(brep)
    if not solid.isValid():
        require_memory()  # the checker calls a shape invalid if it runs out of memory on it
        raise NotOneSolid(_OPEN)
    if not 0 < mass_of(solid).Mass() < math.inf:
        raise NotOneSolid("the solid is not valid: it is inside out, or has no volume")
    if (size := np.ptp(_corners(solid), axis=0).max()) > MAX_SIZE:
        raise NotOneSolid(f"the solid is {size:.0f} mm across, over the limit of {MAX_SIZE:.0f}")
    return solid


def to_part(
    solid: cq.Shape, stray: float = STRAY, top_stray: float = STRAY, *, quickly: bool = False
) -> Part:
    body, without_tops = closed_surface(solid, stray, top_stray, quickly)
    if (count := sum(piece.volume() > 1e-6 for piece in body.decompose())) > 1:
        raise NotOneSolid(f"expected one solid, found {count} separate bodies stored as one")
    return Part(body, without_tops)


def same_shape(one: cq.Shape, brep: bytes) -> bool:
    """Whether a BREP is a solid of the same volume, area and inertia, wherever it stands."""
    try:
        # Nearly always it is not, and the volume says so before the slow test of validity.
        if not math.isclose(mass_of(one).Mass(), _only_solid(brep).Volume(), rel_tol=_SAME):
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


def read_shape(brep: bytes) -> cq.Shape:
    try:
        return cq.Shape.importBin(io.BytesIO(brep))
    except (MemoryError, Standard_OutOfMemory, OSError):
        raise  # the machine's doing, for all that can be told here
    except Exception as error:  # the kernel's exceptions share no narrower base
        require_memory()  # the reader can hide a failed allocation behind an error of its own
        raise NotOneSolid("the geometry is truncated or is not a BREP") from error


def _only_solid(brep: bytes) -> cq.Shape:
    bodies = _leaves(read_shape(brep))
    solids = [body for body in bodies if body.ShapeType() == "Solid"]
    loose = sorted({body.ShapeType().lower() for body in bodies if body.ShapeType() != "Solid"})
    if len(solids) != 1:
        found = f"{len(solids)} solids" if solids else f"only a {loose[0]}" if loose else "nothing"
        raise NotOneSolid(f"expected one solid, found {found}")
    if loose:
        raise NotOneSolid(f"expected one solid, found a loose {loose[0]} beside it")
    solid = solids[0]
    if (faces := _all(solid, TopAbs_FACE).Extent()) > MAX_FACES:
        raise NotOneSolid(f"the solid has {faces} faces, over the limit of {MAX_FACES}")
    if not faces:
        raise NotOneSolid(_OPEN)
    return solid


@lru_cache(maxsize=1)
def mass_of(solid: cq.Shape) -> GProp_GProps:
    """Slow on splines, and asked for again after a solid is read."""
    BRepGProp.VolumeProperties_s(solid.wrapped, mass := GProp_GProps())
    return mass


def _corners(solid: cq.Shape) -> list[Point]:
    vertices = _all(solid, TopAbs_VERTEX)
    found = map(vertices.FindKey, range(1, vertices.Extent() + 1))
    return [BRep_Tool.Pnt_s(TopoDS.Vertex(vertex)).Coord() for vertex in found]


def _all(solid: cq.Shape, kind: TopAbs_ShapeEnum) -> TopTools_IndexedMapOfShape:
    """cadquery's lists of them are several times as slow to make."""
    found = TopTools_IndexedMapOfShape()
    TopExp.MapShapes_s(solid.wrapped, kind, found)
    return found


def _leaves(shape: cq.Shape) -> list[cq.Shape]:
    if shape.ShapeType() in ("Compound", "CompSolid"):
        return [leaf for child in shape for leaf in _leaves(child)]
    return [shape]
