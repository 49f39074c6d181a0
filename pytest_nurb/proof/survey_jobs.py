"""The jobs that survey a BREP. They run in a child of a server that has loaded cadquery."""

import io

import numpy as np
import shapely

from pytest_nurb.geometry import Axis, Part, Region, X, Y, Z
from pytest_nurb.geometry.brep import NotOneSolid, read_solid, to_part
from pytest_nurb.geometry.brep_parts import read_parts, to_assembly
from pytest_nurb.geometry.regions import openings
from pytest_nurb.proof.survey import Bore, Survey
from pytest_nurb.task.definition import ANY_COUNT

_STATIONS = 40
# nurb calls a film across a much smaller hole a sliver, and does not measure its thickness.
_LEAST_AREA = 2.0
# The mean gap, in mm, between two meshes of one surface is far below this.
_SAME = 0.002
# Coarse facets on a spline face are quick, and show well enough where it has changed.
_STRAY = 0.02


def survey(brep: bytes) -> bytes:
    try:
        part = to_part(read_solid(brep))
    except NotOneSolid:
        return Survey().model_dump_json().encode()
    through = [axis for axis in (Z, X, Y) if _holes(part.shadow(axis))]
    bores = (_bore(part, axis, through) for axis in (*through, Z, X, Y))
    found = Survey(
        extents=(part.box.x.size, part.box.y.size, part.box.z.size),
        symmetries=[plane for plane, axis in (("XZ", Y), ("YZ", X)) if _symmetric(part, axis)],
        bore=next(filter(None, bores), None),
    )
    return found.model_dump_json().encode()


def facets(brep: bytes) -> bytes:
    """Its `vertices` and `triangles` as numpy saves them, or nothing if it is not one solid."""
    try:
        return _saved(to_part(read_solid(brep), _STRAY, _STRAY))
    except NotOneSolid:
        return b""


def facets_of_parts(brep: bytes) -> bytes:
    """The same for several, all together."""
    try:
        return _saved(to_assembly(read_parts(brep, ANY_COUNT), _STRAY, _STRAY))
    except NotOneSolid:
        return b""


def _saved(part: Part) -> bytes:
    mesh, saved = part.body.to_mesh64(), io.BytesIO()
    np.savez(saved, vertices=mesh.vert_properties[:, :3], triangles=mesh.tri_verts)
    return saved.getvalue()


def _bore(part: Part, axis: Axis, through: list[Axis]) -> Bore | None:
    span = part.box.along(axis).inset(0.01)
    stations = np.linspace(span.low, span.high, _STATIONS).round(2).tolist()
    holes = {at: found for at in stations if (found := _holes(part.section(axis, at)))}
    if not holes:
        return None
    start, middle, end = min(holes), list(holes)[len(holes) // 2], max(holes)
    ways = [way.representative_point() for way in _holes(part.shadow(axis))]

    def closes(at: float) -> bool:
        return all(map(shapely.union_all(holes[at]).contains, ways))

    return Bore(
        axis=axis,
        start=start,
        middle=middle,
        end=end if closes(end) else None,
        through=closes(start) and closes(middle) and axis in through,
        alone=through == [axis],
    )


def _holes(region: Region) -> list[Region]:
    return [hole for hole in openings(region) if hole.area > _LEAST_AREA]


def _symmetric(part: Part, axis: Axis) -> bool:
    normal = np.eye(3)[axis]
    image = part.body.mirror(normal).translate(2 * part.box.along(axis).middle * normal)
    # Thin differences all over are faceting. One thick difference is a feature.
    differences = (part.body - image).decompose()
    return all(piece.volume() <= _SAME * piece.surface_area() for piece in differences)
