"""A solid cut up by a grid. Each separate piece of a cell is kept apart, so no gap is bridged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from manifold3d import Manifold
from numpy.typing import NDArray

from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.space import Axis
from pytest_nurb.geometry.triangles import normals_of, triangles_of

Indices = NDArray[np.intp]

_DUST = 1e-9
_ON_A_SIDE = 1e-7


@dataclass(frozen=True)
class Pieces:
    lines: Sequence[Points]
    """The grid's planes along each axis."""
    cell: Indices
    """Each piece's place in the grid."""
    solids: Sequence[Manifold]
    triangles: Points
    """The surfaces of all pieces, each in its own cell scaled to the unit cube."""
    owner: Indices
    """The piece that each triangle bounds, in order."""

    def __len__(self) -> int:
        return len(self.cell)

    def __add__(self, more: "Pieces") -> "Pieces":
        """With more of the same grid."""
        cell, triangles = np.r_[self.cell, more.cell], np.r_[self.triangles, more.triangles]
        owner = np.r_[self.owner, more.owner + len(self)]
        return Pieces(self.lines, cell, [*self.solids, *more.solids], triangles, owner)

    @cached_property
    def low(self) -> Points:
        """The low corner of each piece's cell."""
        return _corners(self.lines, self.cell)

    @cached_property
    def size(self) -> Points:
        """The sides of each piece's cell."""
        return _corners(self.lines, self.cell + 1) - self.low

    @cached_property
    def areas(self) -> Points:
        """Each triangle's area, as a vector along its outward normal."""
        return normals_of(self.triangles) / 2

    @cached_property
    def placed(self) -> Points:
        """The triangles where they really are."""
        return self.low[self.owner, None] + self.size[self.owner, None] * self.triangles

    def joints(self, axis: Axis) -> Indices:
        """The pairs of pieces, lower then upper, whose material meets across a grid plane."""
        plain = self._plain_joints(axis)
        lower, below = self._cuts(axis, 1, but=plain[:, 0])
        upper, above = self._cuts(axis, 0, but=plain[:, 1])
        up, down = _lying_on(below, above), _lying_on(above, below)
        pairs = np.r_[np.c_[lower[up[0]], upper[up[1]]], np.c_[lower[down[1]], upper[down[0]]]]
        return np.asarray(np.r_[plain, np.unique(pairs, axis=0)])

    def on_side(self, axis: Axis, side: int) -> NDArray[np.bool_]:
        """Which triangles lie on the low side of their cell, 0, or on its high side, 1."""
        return np.asarray(self._on_sides[side][:, axis])

    def divided(self, chosen: Indices, lines: Sequence[Points]) -> tuple["Pieces", Indices]:
        """Those pieces cut by a grid that has more planes, and the one that each came from."""
        firsts, lasts = (
            np.stack([np.searchsorted(lines[a], self.lines[a])[cell[:, a]] for a in Axis], axis=1)
            for cell in (self.cell[chosen], self.cell[chosen] + 1)
        )
        found = [
            list(_pieces_of(self.solids[n], lines, first, last))
            for n, first, last in zip(chosen, firsts.tolist(), lasts.tolist(), strict=True)
        ]
        parents = np.repeat(chosen, [len(each) for each in found])
        return _gathered(lines, [piece for each in found for piece in each]), parents

    @cached_property
    def _on_sides(self) -> list[NDArray[np.bool_]]:
        a, b, c = self.triangles.swapaxes(0, 1)
        least, most = np.minimum(np.minimum(a, b), c), np.maximum(np.maximum(a, b), c)
        real = np.abs(self.areas) > _DUST
        return [real & (most < _ON_A_SIDE), real & (least > 1 - _ON_A_SIDE)]

    def _plain_joints(self, axis: Axis) -> Indices:
        """Most of them, found quickly: where two cut faces have one area and one centre."""
        keys, owners = [], []
        for side in (1, 0):
            on = self.on_side(axis, side)
            areas, owner = np.abs(self.areas[on, axis]), self.owner[on]
            u, v = self.triangles[on].mean(axis=1)[:, list(axis.across)].T
            sums = np.stack([np.bincount(owner, areas * by, len(self)) for by in (1, u, v)], axis=1)
            there = np.flatnonzero(sums[:, 0] > 1e-3)
            plane = self.cell[there] + side * np.eye(3, dtype=np.intp)[axis]
            keys.append(map(tuple, np.c_[plane, (sums[there] * 1e9).round()].tolist()))
            owners.append(there.tolist())
        below, above = (dict(zip(*each, strict=True)) for each in zip(keys, owners, strict=True))
        pairs = [(lower, above[key]) for key, lower in below.items() if key in above]
        return np.array(pairs, dtype=np.intp).reshape(-1, 2)

    def _cuts(self, axis: Axis, side: int, but: Indices) -> tuple[Indices, Points]:
        """The triangles on one side of the cells, with all grid planes laid out on one sheet."""
        on = self.on_side(axis, side) & ~np.isin(self.owner, but)
        cell = self.cell[self.owner[on]]
        flat = (self.triangles[on] + 2 * cell[:, None])[:, :, list(axis.across)]
        flat[:, :, 0] += (cell[:, axis, None] + side) * 2 * max(map(len, self.lines))
        return self.owner[on], flat


class _Piece(NamedTuple):
    cell: tuple[int, int, int]
    solid: Manifold
    surface: Points


def cut(body: Manifold, lines: Sequence[Points]) -> Pieces:
    """`lines` are the grid's planes along each axis. The outermost ones enclose the body."""
    last = [len(each) - 1 for each in lines]
    return _gathered(lines, list(_pieces_of(body, lines, [0, 0, 0], last)))


def _pieces_of(
    body: Manifold, lines: Sequence[Points], first: Sequence[int], last: Sequence[int]
) -> Iterator[_Piece]:
    """It lies between those planes."""
    x, y, z = (lines[axis][first[axis] : last[axis] + 1] for axis in Axis)
    for i, slab in _split(body, Axis.X, x, first[0]):
        for j, column in _split(slab, Axis.Y, y, first[1]):
            for k, content in _split(column, Axis.Z, z, first[2]):
                for solid in _separate(content):
                    yield _Piece((i, j, k), solid, triangles_of(solid))


def _gathered(lines: Sequence[Points], found: Sequence[_Piece]) -> Pieces:
    cell = np.array([each.cell for each in found], dtype=np.intp).reshape(-1, 3)
    owner = np.repeat(np.arange(len(cell)), [len(each.surface) for each in found])
    low, high = (_corners(lines, each)[owner, None] for each in (cell, cell + 1))
    placed = np.concatenate([np.empty((0, 3, 3)), *(each.surface for each in found)])
    return Pieces(lines, cell, [each.solid for each in found], (placed - low) / (high - low), owner)


def _corners(lines: Sequence[Points], cell: Indices) -> Points:
    return np.stack([lines[axis][cell[:, axis]] for axis in Axis], axis=1)


def _split(body: Manifold, axis: Axis, lines: Points, first: int) -> Iterator[tuple[int, Manifold]]:
    if body.is_empty():
        return
    if len(lines) == 2:
        yield first, body
        return
    middle = len(lines) // 2
    bounds = body.bounding_box()
    if bounds[axis + 3] <= lines[middle]:
        above, below = Manifold(), body
    elif bounds[axis] >= lines[middle]:
        above, below = body, Manifold()
    else:
        above, below = body.split_by_plane(axis.point(1, (0, 0)), lines[middle])
    yield from _split(below, axis, lines[: middle + 1], first)
    yield from _split(above, axis, lines[middle:], first + middle)


def _separate(content: Manifold) -> list[Manifold]:
    shells = content.decompose()
    solids = [shell for shell in shells if shell.volume() > _DUST]
    # A sealed cavity comes as a shell of its own, inside out. So does a film where facets cross.
    if len(solids) < len(shells) and any(shell.volume() < -_DUST for shell in shells):
        return [content] if len(solids) == 1 else [solid ^ content for solid in solids]
    return solids


def _lying_on(these: Points, those: Points) -> Indices:
    """Which of these triangles have their middle on which of those."""
    tree = shapely.STRtree(np.asarray(shapely.polygons(those)))
    return tree.query(np.asarray(shapely.points(these.mean(axis=1))), predicate="intersects")
