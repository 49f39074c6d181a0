"""Holding a part against the shape that it was designed with, wherever it stands."""

import itertools
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from manifold3d import Manifold, Mesh64
from numpy.typing import NDArray

from pytest_nurb import geometry as g
from pytest_nurb.geometry import HOLDS, PLAY, POLISH, Axis, Box, Gauge, Part, Span, Verdict

_NOTHING = 1e-6
_SAME_AREA = 0.1
# Facets this far from the design are few enough to be quick, and meet at no sharp edge.
_COARSE = 0.015
_SLACK = PLAY + _COARSE
_SHARP = np.cos(np.radians(28))
# How far from a corner three chamfers can reach, where no edge's own chamfer does.
_CORNER = 1.3 * POLISH


@dataclass(frozen=True)
class Shape:
    """For a task that leaves the shape free. Both take the size with the part's parameters."""

    solid: Callable[[Any], Gauge]
    """The reference, made with Manifold."""
    leeway: Callable[[Any], Mapping[str, Gauge]]
    """By the name of a fault, the space that a fair mend of it may fill or empty."""

    def kept_by(self, part: Part, size: Any, fault: str | None) -> Verdict:
        if _is_copy(part, solid := self.solid(size)):
            return HOLDS
        solid = solid.simplify(_COARSE)
        zones = {**_common_leeway(Box.from_bounds(solid.bounding_box())), **self.leeway(size)}
        free = zones.get(fault or "", Manifold())
        least, most = _grown(solid, -_SLACK) - free, _grown(solid, _SLACK) + free
        offset = _placed(part, Part(solid), least, most)
        body = part.body.translate([-each for each in offset])
        lost, gained = least - body, body - most
        cut, filled = _polish(solid, lost, convex=True), _polish(solid, gained, convex=False)
        verdicts = [HOLDS]
        if (lost - cut).volume() > _NOTHING:
            core = (least - cut).translate(offset)
            verdicts.append(part.fills(core, "where the part had material"))
        if (gained - filled).volume() > _NOTHING:
            air = g.block(part.box.inset(-10)) - (most + filled).translate(offset)
            verdicts.append(part.clear_of(air, "where the part had none"))
        return min(verdicts, key=lambda verdict: verdict.margin)


def _is_copy(part: Part, solid: Gauge) -> bool:
    """Whether only their facets differ, which is quick to tell. A film or a speck shows in area."""
    area = solid.surface_area()
    if abs(part.body.surface_area() - area) > _SAME_AREA:
        return False
    offset = np.subtract(part.box.middle, Box.from_bounds(solid.bounding_box()).middle)
    shared = (solid.translate(offset) ^ part.body).volume()
    return bool(part.volume + solid.volume() - 2 * shared < area * g.CHORD / 2)


def _common_leeway(box: Box) -> dict[str, Gauge]:
    """For the faults that suit any part. A stray piece may be joined or propped, or removed."""
    x, y, z = box.x, box.y, box.z
    loose_tab = Box(Span(x.high - 3, x.high + 7), y.inset(-1), Span(z.low, z.low + 3))
    saw_cut = box.but(y=Span.around(y.middle, 1))
    hook = Box(Span(x.low - 2, x.high + 10), y.inset(-2), Span(z.high - 6, z.high + 8))
    return {"in_two": g.block(loose_tab) + g.block(saw_cut), "level_hook": g.block(hook)}


def _grown(solid: Gauge, by: float) -> Gauge:
    """With every face moved outward a little, or inward. A Minkowski sum is far slower."""
    points, triangles, normals = _facets(solid)
    planes, moves = np.zeros((len(points), 3, 3)), np.zeros((len(points), 3, 1))
    for corners in triangles.T:
        np.add.at(planes, corners, normals[:, :, None] * normals[:, None, :])
        np.add.at(moves, corners, by * normals[:, :, None])
    # Facets that are all but parallel count as one plane.
    moved = points + (np.linalg.pinv(planes, rcond=0.01, hermitian=True) @ moves)[:, :, 0]
    return Manifold(Mesh64(moved, triangles.astype(np.uint64)))


def _facets(solid: Gauge) -> tuple[g.Points, NDArray[np.intp], g.Points]:
    """Its vertices, its triangles as indices of those, and their unit normals."""
    mesh = solid.to_mesh64()
    points, triangles = np.array(mesh.vert_properties[:, :3]), np.array(mesh.tri_verts, np.intp)
    normals = g.normals_of(points[triangles])
    return points, triangles, normals / np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-9)


def _placed(part: Part, designed: Part, least: Gauge, most: Gauge) -> tuple[float, ...]:
    """The translation of the design that fits best, of those that line up a side or a hole."""

    @cache
    def misfit(offset: tuple[float, ...]) -> float:
        body = part.body.translate([-each for each in offset])
        return float(round((least - body).volume() + (body - most).volume(), 4))

    choices = [list(dict.fromkeys(_offsets(part, designed, axis))) for axis in Axis]
    best = tuple(each[0] for each in choices)
    for axis in (axis for axis in [*Axis, *Axis] if len(choices[axis]) > 1):
        best = min(((*best[:axis], each, *best[axis + 1 :]) for each in choices[axis]), key=misfit)
    return best


def _offsets(part: Part, designed: Part, axis: Axis) -> Iterator[float]:
    has, had = part.box.along(axis), designed.box.along(axis)
    yield has.middle - had.middle
    if abs(has.size - had.size) > PLAY / 5:
        yield from (has.low - had.low, has.high - had.high)
    if axis is not Axis.Z:
        holes = [g.find_holes(each, Axis.Z, each.box.z.middle) for each in (part, designed)]
        if all(holes):
            here, there = (max(each, key=lambda hole: hole.diameter).centre for each in holes)
            if abs(here[axis] - there[axis] - (has.middle - had.middle)) > PLAY / 5:
                yield here[axis] - there[axis]


def _polish(solid: Gauge, near: Gauge, convex: bool) -> Gauge:
    """All that chamfers and fillets could take from outside edges, or add to inside ones."""
    if near.volume() <= _NOTHING:
        return Manifold()
    points, triangles, normals = _facets(solid)
    face = {
        edge: index
        for index, corners in enumerate(triangles.tolist())
        for edge in itertools.pairwise([*corners, corners[0]])
    }
    edges = np.array([(a, b, face[a, b], face[b, a]) for a, b in face if a < b])
    edges = edges[(normals[edges[:, 2]] * normals[edges[:, 3]]).sum(axis=1) < _SHARP]
    ends, left, right = points[edges[:, :2]], normals[edges[:, 2]], normals[edges[:, 3]]
    wanted = ((np.cross(left, ends[:, 1] - ends[:, 0]) * right).sum(axis=1) < 0) == convex
    meeting = np.flatnonzero(np.bincount(edges[:, :2].ravel()) > 2)
    cube = _CORNER * np.array(list(itertools.product((-1, 1), repeat=3)))
    cubes = points[np.intersect1d(meeting, edges[wanted, :2])][:, None] + cube
    bounds = np.reshape([piece.bounding_box() for piece in near.decompose()], (-1, 2, 3))
    return g.union(
        Manifold.hull_points(each)
        for each in (*_wedges(ends[wanted], left[wanted], right[wanted]), *cubes)
        if ((each.min(axis=0) < bounds[:, 1]) & (each.max(axis=0) > bounds[:, 0])).all(axis=1).any()
    )


def _wedges(ends: g.Points, left: g.Points, right: g.Points) -> g.Points:
    """The corners of each edge's polish, given the normals of the faces on its two sides."""
    along = ends[:, 1] - ends[:, 0]
    along /= np.linalg.norm(along, axis=1, keepdims=True)
    one, other = np.cross(left, along), np.cross(along, right)
    # A fillet reaches further from an acute edge than its radius.
    half_angle = np.arccos((one * other).sum(axis=1, keepdims=True).clip(-1, 1)) / 2
    reach = POLISH / np.tan(half_angle).clip(1 / 3, 1) + 2 * PLAY
    section = reach * one, reach * other, -PLAY * (one + other)
    # It runs on past both ends, as it does into a mitre.
    tips = ends[:, 0] - reach * along, ends[:, 1] + reach * along
    return np.stack([tip + corner for tip in tips for corner in section], axis=1)
