"""A solid's concave edges. Stress gathers at them, and every neck has one."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from manifold3d import Manifold
from scipy.spatial import KDTree

from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.space import ASIDE, CHORD, STRAY, Axis, Box, Facing
from pytest_nurb.geometry.triangles import normals_of

_LEAST_TURN, _SHARP = np.radians([1, 30])
_APART = 0.3
_HEAD_ON = 0.6
_WIDEST_NECK = 2.0


class Creases:
    def __init__(self, body: Manifold, cuts: Sequence[Facing]) -> None:
        """`cuts` are the sides of its bounding box where the solid really goes on."""
        box = Box.from_bounds(body.bounding_box())
        self._body, self._cuts = body, [(axis, box.along(axis).end(sign)) for axis, sign in cuts]
        mesh = body.to_mesh64()
        corners, facets = np.asarray(mesh.vert_properties[:, :3]), np.asarray(mesh.tri_verts)
        normals = normals_of(corners[facets])
        normals /= np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-30)
        edges = np.c_[facets.ravel(), np.roll(facets, -1, axis=1).ravel()]
        one, other = np.lexsort(np.sort(edges, axis=1).T).reshape(-1, 2).T
        ends, sides = corners[edges[one]], normals[np.c_[one, other] // 3]
        along = ends[:, 1] - ends[:, 0]
        lengths = np.linalg.norm(along, axis=1)
        sines = (np.cross(sides[:, 1], sides[:, 0]) * along).sum(axis=1) / lengths.clip(1e-30)
        turns = np.arctan2(sines, sides.prod(axis=1).sum(axis=1))
        concave = (turns > _LEAST_TURN) & (lengths > CHORD)
        self._ends, self._sides = ends[concave], sides[concave]
        self._turns, self._lengths = turns[concave], lengths[concave]

    def planes(self, axis: Axis) -> tuple[Points, Points]:
        """The planes across an axis that run just outside sharp edges, and how much each has."""
        chosen = (self._turns > _SHARP) & (np.ptp(self._ends[:, :, axis], axis=1) < STRAY)
        outward = np.sign(self._sides[chosen, :, axis].sum(axis=1).round(6))
        levels = self._ends[chosen, :, axis].mean(axis=1) + ASIDE * outward
        order = levels.argsort()
        levels, amounts = levels[order], (self._turns * self._lengths)[chosen][order]
        plane = np.cumsum(np.diff(levels, prepend=levels[:1]) > STRAY)
        totals = np.bincount(plane, amounts)
        return np.bincount(plane, amounts * levels) / totals, totals.astype(float)

    def necks(self, places: Points, reach: Points) -> Points:
        """Roughly, the width of the narrowest neck within reach of each place, or infinity."""
        found = np.full(len(places), np.inf)
        for width, tree in self._necks:
            found[tree.query(places)[0] < reach + _APART] = width
        return found

    @cached_property
    def _necks(self) -> list[tuple[float, KDTree]]:
        """Their middles for each width, from the widest down."""
        counts = np.ceil(self._lengths / _APART).astype(int)
        edge = np.arange(len(counts)).repeat(counts)
        shares = (np.arange(len(edge)) - (counts.cumsum() - counts)[edge] + 0.5) / counts[edge]
        starts = self._ends[edge, 0] + shares[:, None] * np.diff(self._ends[edge], axis=1)[:, 0]
        sides = self._sides[edge]
        inward = _unit(-sides.sum(axis=1))
        # From a sharp edge, a neck may also lie to one side, or straight behind either face.
        sharp = self._turns[edge] > _SHARP
        own, other, on_edge = sides[sharp], sides[sharp, ::-1], starts[sharp, None]
        aside = _unit(inward[sharp, None] - 2 * own)
        on_face = on_edge + ASIDE * _unit(other - own * (own * other).sum(axis=2, keepdims=True))
        starts = np.r_[starts, on_edge.repeat(2, axis=1).reshape(-1, 3), on_face.reshape(-1, 3)]
        ways = np.r_[inward, aside.reshape(-1, 3), -own.reshape(-1, 3)]
        starts += 1e-5 * ways
        # A curved face has far more edges than it needs rays.
        rays = np.c_[(starts - starts.min(axis=0, initial=np.inf)) / _APART, 3 * ways]
        distinct = np.unique(rays.round(), axis=0, return_index=True)[1]
        starts, ways = starts[distinct], ways[distinct]
        widths = self._depths(starts, ways)
        middles = starts + ways * widths[:, None] / 2
        steps = (2 * np.log2(widths.clip(CHORD * 16))).round()
        necks = (widths > 2 * STRAY) & (widths < _WIDEST_NECK)
        return [
            (2 ** (step / 2), KDTree(middles[necks & (steps == step)]))
            for step in np.unique(steps[necks])[::-1]
        ]

    def _depths(self, starts: Points, ways: Points) -> Points:
        """How far each ray runs through the material."""
        length = 2 * _WIDEST_NECK
        hits = list(map(self._body.ray_cast, starts.tolist(), (starts + length * ways).tolist()))
        rays = np.flatnonzero(list(map(len, hits)))
        depths = np.full(len(hits), length)
        depths[rays] = [length * hits[ray][0].distance for ray in rays.tolist()]
        rays = np.flatnonzero(depths < _WIDEST_NECK)
        normals = np.reshape([hits[ray][0].normal for ray in rays.tolist()], (-1, 3))
        # A ray that grazes the surface has only met the unevenness of its facets.
        counts = (normals * ways[rays]).sum(axis=1) > _HEAD_ON
        for axis, at in self._cuts:
            counts &= np.abs(starts[rays, axis] + depths[rays] * ways[rays, axis] - at) > CHORD
        depths[rays[~counts]] = length
        return depths


def _unit(vectors: Points) -> Points:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-30))
