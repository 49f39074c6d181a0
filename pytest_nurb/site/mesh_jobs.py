"""The job that facets a BREP for display. It runs in a child of a server that has cadquery."""

import io
from collections.abc import Iterator, Sequence

import cadquery as cq
from OCP.BRepMesh import BRepMesh_IncrementalMesh

from pytest_nurb.geometry.assembly import placed
from pytest_nurb.geometry.brep import MAX_FACES, NotOneSolid
from pytest_nurb.geometry.brep_parts import read_parts
from pytest_nurb.site.meshes import Mesh, Solid
from pytest_nurb.task.definition import ANY_COUNT

MAX_TRIANGLES = 200_000
_TOO_FINE = f"it needs more than {MAX_TRIANGLES} triangles"
_CHORD, _ANGLE = 0.02, 0.3


def facet(brep: bytes) -> bytes:
    return _faceted(cq.Shape.importBin(io.BytesIO(brep))).model_dump_json().encode()


def facet_parts(brep: bytes) -> bytes:
    """In the order that a motion numbers them in."""
    try:
        parts = read_parts(brep, ANY_COUNT)
    except NotOneSolid:
        return facet(brep)
    whole = Mesh(vertices=[], triangles=[], parts=[])
    for part in parts:
        if not (mesh := (solid := _faceted(part.solid)).whole):
            return solid.model_dump_json().encode()
        first = len(whole.vertices)
        whole.vertices += [placed(each, part.place) for each in mesh.vertices]
        whole.triangles += [(a + first, b + first, c + first) for a, b, c in mesh.triangles]
        whole.parts.append(len(mesh.triangles))
        if len(whole.triangles) > MAX_TRIANGLES:
            return Solid(problem=_TOO_FINE).model_dump_json().encode()
    return Solid(whole=whole).model_dump_json().encode()


def _faceted(shape: cq.Shape) -> Solid:
    """Whatever has faces is drawn, so that a part that failed the gate can be seen too."""
    if len(shape.Faces()) > MAX_FACES:
        return Solid(problem=f"it has more than {MAX_FACES} faces")
    BRepMesh_IncrementalMesh(shape.wrapped, _CHORD, False, _ANGLE)
    bodies = sorted(_bodies(shape), key=lambda body: -body.Area())
    whole = _mesh(bodies)
    if not whole.triangles:
        return Solid(problem="it has no faces")
    if len(whole.triangles) > MAX_TRIANGLES:
        return Solid(problem=_TOO_FINE)
    return Solid(whole=whole, loose=_mesh(bodies[1:]) if bodies[1:] else None)


def _bodies(shape: cq.Shape) -> Iterator[cq.Shape]:
    if shape.ShapeType() in ("Compound", "CompSolid"):
        for child in shape:
            yield from _bodies(child)
    elif shape.Faces():
        yield shape


def _mesh(bodies: Sequence[cq.Shape]) -> Mesh:
    mesh = Mesh(vertices=[], triangles=[])
    for body in bodies:
        # So loose a tolerance keeps the facets that are there.
        points, corners = body.tessellate(1.0, _ANGLE)
        first = len(mesh.vertices)
        mesh.vertices += [(round(p.x, 3), round(p.y, 3), round(p.z, 3)) for p in points]
        mesh.triangles += [(a + first, b + first, c + first) for a, b, c in corners]
    return mesh
