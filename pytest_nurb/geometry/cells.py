"""A solid cut up by a grid. Each separate piece of a cell is kept apart, so no gap is bridged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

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
    cell: Indices
    """Each piece's place in the grid."""
    low: Points
    size: Points
    """The low corner and the sides of its cell."""
    triangles: Points
    """The surfaces of all pieces, each in its own cell scaled to the unit cube."""
    owner: Indices
    """The piece that each triangle bounds, in order."""

    def __len__(self) -> int:
        return len(self.cell)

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
        (lower, below), (upper, above) = self._cuts(axis, 1), self._cuts(axis, 0)
        up, down = _lying_on(below, above), _lying_on(above, below)
        pairs = np.r_[np.c_[lower[up[0]], upper[up[1]]], np.c_[lower[down[1]], upper[down[0]]]]
        return np.unique(pairs, axis=0)

    def on_side(self, axis: Axis, side: int) -> NDArray[np.bool_]:
        """Which triangles lie on the low side of their cell, 0, or on its high side, 1."""
        on = np.abs(self.triangles[:, :, axis] - side).max(axis=1) < _ON_A_SIDE
        return np.asarray(on & (np.abs(self.areas[:, axis]) > _DUST))

    def _cuts(self, axis: Axis, side: int) -> tuple[Indices, Points]:
        """The triangles on one side of the cells, with all grid planes laid out on one sheet."""
        on = self.on_side(axis, side)
        cell = self.cell[self.owner[on]]
        flat = (self.triangles[on] + 2 * cell[:, None])[:, :, list(axis.across)]
        flat[:, :, 0] += (cell[:, axis, None] + side) * 2 * (self.cell.max() + 1)
        return self.owner[on], flat


def cut(body: Manifold, lines: Sequence[Points]) -> Pieces:
    """`lines` are the grid's planes along each axis. The outermost ones enclose the body."""
    cells, surfaces = [], []
    for i, slab in _split(body, Axis.X, lines[0]):
        for j, column in _split(slab, Axis.Y, lines[1]):
            for k, content in _split(column, Axis.Z, lines[2]):
                for skin in _separate(content):
                    cells.append((i, j, k))
                    surfaces.append(skin)
    cell = np.array(cells)
    low = np.stack([lines[axis][cell[:, axis]] for axis in Axis], axis=1)
    size = np.stack([np.diff(lines[axis])[cell[:, axis]] for axis in Axis], axis=1)
    owner = np.repeat(np.arange(len(cell)), [len(skin) for skin in surfaces])
    triangles = (np.concatenate(surfaces) - low[owner, None]) / size[owner, None]
    return Pieces(cell, low, size, triangles, owner)


def _split(
    body: Manifold, axis: Axis, lines: Points, first: int = 0
) -> Iterator[tuple[int, Manifold]]:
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


def _separate(content: Manifold) -> list[Points]:
    shells = content.decompose()
    solids = {shell: [triangles_of(shell)] for shell in shells if shell.volume() > _DUST}
    # A sealed cavity comes as a shell of its own, inside out. So does a film where facets cross.
    for cavity in (shell for shell in shells if solids and shell.volume() < -_DUST):
        hull = cavity.hull()
        solids[max(solids, key=lambda shell: (shell ^ hull).volume())].append(triangles_of(cavity))
    return [np.concatenate(surfaces) for surfaces in solids.values()]


def _lying_on(these: Points, those: Points) -> Indices:
    """Which of these triangles have their middle on which of those."""
    tree = shapely.STRtree(np.asarray(shapely.polygons(those)))
    return tree.query(np.asarray(shapely.points(these.mean(axis=1))), predicate="intersects")
