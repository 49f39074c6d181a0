"""Geometry that shows where a check failed, small enough to store and to draw."""

import itertools
from typing import Literal

import numpy as np
from manifold3d import Manifold
from pydantic import BaseModel

from pytest_nurb.geometry.gauges import Gauge, block, union
from pytest_nurb.geometry.part import Part
from pytest_nurb.geometry.space import Box, Point
from pytest_nurb.geometry.verdict import Verdict

MAX_TRIANGLES = 400
_REACH = 2.0
_SPECK = 1e-3
_PIECES = 12
_COARSE = 0.02

Kind = Literal["region", "near", "point", "part"]


class Witness(BaseModel):
    kind: Kind
    vertices: list[Point]
    triangles: list[tuple[int, int, int]]


def witness_of(verdict: Verdict, part: Part) -> Witness:
    if verdict.witness is not None and not verdict.witness.is_empty():
        return _stored("region", verdict.witness)
    if verdict.at is None or np.allclose(verdict.at, part.box.middle, atol=1e-3, rtol=0):
        return _stored("part", block(part.box))
    near = _marker(verdict.at) ^ part.body
    # Where the marker only grazes the part, nobody could see what it cuts out.
    return point_witness(verdict.at) if near.volume() < _SPECK else _stored("near", near)


def region_witness(solid: Gauge) -> Witness:
    return _stored("region", solid)


def point_witness(at: Point) -> Witness:
    return _stored("point", _marker(at))


def _marker(at: Point) -> Gauge:
    return Manifold.sphere(_REACH, 8).translate(at)


def _stored(kind: Kind, solid: Gauge) -> Witness:
    if solid.num_tri() > MAX_TRIANGLES:
        largest = sorted(solid.decompose(), key=lambda piece: -piece.volume())[:_PIECES]
        # Simplifying is slow, so it stops at the piece that takes them well past the limit.
        counts = itertools.accumulate(piece.simplify(_COARSE).num_tri() for piece in largest[:-1])
        hopeless = any(count > 2 * MAX_TRIANGLES for count in counts)
        solid = Manifold() if hopeless else union(largest).simplify(_COARSE)
        # A film can be simplified away, and a ring may stay too fine. Their boxes always do.
        if not 0 < solid.num_tri() <= MAX_TRIANGLES:
            solid = union(block(Box.from_bounds(p.bounding_box()).inset(-0.01)) for p in largest)
    mesh = solid.to_mesh64()
    vertices = np.asarray(mesh.vert_properties[:, :3]).round(3).tolist()
    return Witness(kind=kind, vertices=vertices, triangles=mesh.tri_verts.tolist())
