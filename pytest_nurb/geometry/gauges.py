"""Gauges: volumes that a part must leave wholly empty or fill wholly.

Combine them with `+` (union), `-` (difference) and `^` (intersection).
"""

import itertools
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TypeAlias

import numpy as np
import shapely
from manifold3d import Manifold, OpType

from pytest_nurb.geometry.regions import Region, disc, sides_for, to_contours
from pytest_nurb.geometry.space import PLAY, POLISH, Axis, Box, Facing, Point2, Span, Z

Gauge: TypeAlias = Manifold

# Chamfering a corner's edges in two passes cuts 1 + √2 chamfers deep along its diagonal.
CORNER_CUT = 1 + 2**0.5


def upright(axis: Axis) -> np.ndarray:
    """The transform that lays a section across `axis` flat, with that axis pointing up."""
    return np.eye(4)[[*axis.across, axis]]


def block(box: Box) -> Gauge:
    sizes = [box.along(axis).size for axis in Axis]
    if min(sizes) <= 0:
        return Manifold()
    return Manifold.cube(sizes).translate([box.along(axis).low for axis in Axis])


def prism(region: Region, axis: Axis, span: Span) -> Gauge:
    """A flat region, drawn out along an axis."""
    if span.size <= 0:
        return Manifold()
    standing = to_contours(region).extrude(span.size).translate((0, 0, span.low))
    return standing.transform(np.c_[upright(axis)[:, :3].T, np.zeros(3)])


def pin(centre: Sequence[float], diameter: float, axis: Axis, span: Span) -> Gauge:
    return prism(disc(centre, diameter), axis, span)


def taper(lower: Region, upper: Region, heights: Span) -> Gauge:
    """The convex solid between one outline and another above it: a cone, or a chamfered rim."""
    corners = [
        Z.point(height, corner)
        for outline, height in zip((lower, upper), heights, strict=True)
        for corner in shapely.get_coordinates(outline)
    ]
    return Manifold.hull_points(np.array(corners).reshape(-1, 3))


def ring(centre: Point2, outline: Sequence[Point2]) -> Gauge:
    """An outline of (radius, z) corners, turned about a vertical line."""
    sides = sides_for(max(radius for radius, _ in outline))
    return to_contours(shapely.Polygon(outline)).revolve(sides).translate((*centre, 0))


def union(gauges: Iterable[Gauge]) -> Gauge:
    return Manifold.batch_boolean(list(gauges), OpType.Add)


def bevel(gauge: Gauge, box: Box, faces: Sequence[Facing], size: float) -> Gauge:
    """Cut the gauge at 45° across the edge or corner of `box` where these faces meet."""
    normal = np.zeros(3)
    for face in faces:
        normal[face.axis] = face.sign
    reach = sum(face.sign * box.along(face.axis).end(face.sign) for face in faces) - size
    return gauge.trim_by_plane(-normal, -reach / np.linalg.norm(normal))


def polished(box: Box) -> Gauge:
    """What is sure to be left of a box after the tolerance, and polish on every edge."""
    normals, depths, triples, inverses = polish_planes()
    if min(box.along(axis).size for axis in Axis) <= 2 * PLAY:
        return Manifold()
    # The corners are where three planes meet inside all the others.
    reaches = np.abs(normals) @ [box.along(axis).size / 2 for axis in Axis] - depths
    meetings = np.einsum("nij,nj->ni", inverses, reaches[triples])
    corners = meetings[(meetings @ normals.T <= reaches + 1e-10).all(axis=1)]
    if len(corners) < 4:
        return Manifold()
    return Manifold.hull_points(np.unique(corners.round(11), axis=0)).translate(box.middle)


@cache
def polish_planes() -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """A plane across each face, edge and corner, how deep it cuts, and which three meet."""
    normals = np.array([signs for signs in itertools.product((-1, 0, 1), repeat=3) if any(signs)])
    cuts = np.array([PLAY, POLISH + PLAY, POLISH * CORNER_CUT + 2 * PLAY])
    triples = np.array(list(itertools.combinations(range(len(normals)), 3)))
    triples = triples[np.abs(np.linalg.det(normals[triples])) > 0.5]
    return normals, cuts[np.abs(normals).sum(axis=1) - 1], triples, np.linalg.inv(normals[triples])
