"""Pieces on ever finer grids. A piece is an element until it is divided.

Where a small element meets a larger one, its nodes follow the larger one's side. So the movement
is continuous wherever the material is, and dividing a piece can only soften the whole.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, eye_array, vstack

from pytest_nurb.geometry import elements
from pytest_nurb.geometry.cells import Indices, Pieces
from pytest_nurb.geometry.creases import Creases
from pytest_nurb.geometry.elements import ELEMENT, NODES
from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.residuals import free_areas
from pytest_nurb.geometry.space import Axis
from pytest_nurb.geometry.structure import Flags, Structure

_LEAST_CREASE, _OFF_CENTRE = 1.0, 0.33

_SIDES = [(axis, upper) for axis in Axis for upper in (0, 1)]
_ON_SIDE = np.array([np.isin(np.arange(NODES), elements.side(*each)) for each in _SIDES])


@dataclass
class Level:
    structure: Structure
    pieces: Pieces
    weights: Points
    surface: Points
    """For each piece, as `elements.rules` gives them."""
    parents: Indices
    """The piece of the level before that each was cut from."""
    whole: Flags
    """Which are not divided."""

    def __add__(self, more: "Level") -> "Level":
        return Level(
            self.structure,
            self.pieces + more.pieces,
            np.r_[self.weights, more.weights],
            np.r_[self.surface, more.surface],
            np.r_[self.parents, more.parents],
            np.r_[self.whole, more.whole],
        )

    @cached_property
    def joints(self) -> dict[Axis, Indices]:
        return self.structure.joints(self.pieces)

    @cached_property
    def nodes(self) -> Indices:
        return elements.joined(np.arange(len(self.pieces) * NODES).reshape(-1, NODES), self.joints)

    @cached_property
    def held(self) -> Flags:
        return np.isin(self.nodes, self.nodes[self.structure.held(self.pieces)])

    @cached_property
    def shares(self) -> Points:
        return self.structure.shares(self.pieces, self.weights)

    @cached_property
    def cut_sides(self) -> Flags:
        """For each piece, the sides of its cell that its material reaches."""
        owner, count = self.pieces.owner, len(self.pieces)
        sides = [np.bincount(owner[self.pieces.on_side(*each)], minlength=count) for each in _SIDES]
        return np.stack(sides, axis=1) > 0

    def sides_against(self, others: Flags) -> Flags:
        """For each piece, the sides on which it meets one of those."""
        found = np.zeros((len(self.pieces), 3, 2), dtype=bool)
        for axis, joints in self.joints.items():
            lower, upper = joints.T
            found[lower[others[upper]], axis, 1] = found[upper[others[lower]], axis, 0] = True
        return found.reshape(-1, 6)

    def on_parents_sides(self, before: Pieces) -> Flags:
        """For each piece, the sides on which its material reaches those of its parent."""
        low, size = self.within(before)
        return np.asarray(
            self.cut_sides & np.dstack([low < 1e-6, low + size > 1 - 1e-6]).reshape(-1, 6)
        )

    def within(self, before: Pieces) -> tuple[Points, Points]:
        """The low corner and the sides of each cell, if its parent's were the unit cube."""
        low, size = before.low[self.parents], before.size[self.parents]
        return (self.pieces.low - low) / size, self.pieces.size / size


class Levels:
    def __init__(self, structure: Structure, pieces: Pieces, creases: Creases) -> None:
        self._structure, self._creases = structure, creases
        self.each = [self._level(pieces, np.zeros(len(pieces), dtype=np.intp))]

    def __len__(self) -> int:
        """The number of elements."""
        return sum(int(level.whole.sum()) for level in self.each)

    @property
    def low(self) -> Points:
        """The low corner of each element's cell."""
        return self.of_elements([level.pieces.low for level in self.each])

    @property
    def size(self) -> Points:
        return self.of_elements([level.pieces.size for level in self.each])

    def of_elements(self, values: Sequence[NDArray[np.generic]]) -> np.ndarray:
        """Of values for each level's pieces, those of the elements in one array."""
        return np.concatenate([v[level.whole] for level, v in zip(self.each, values, strict=True)])

    def by_level(self, values: np.ndarray) -> list[np.ndarray]:
        """The reverse, with zeros for divided pieces."""
        wholes = [level.whole for level in self.each]
        spread = np.zeros((sum(map(len, wholes)), *values.shape[1:]), dtype=values.dtype)
        spread[np.concatenate(wholes)] = values
        return np.split(spread, np.cumsum([len(each) for each in wholes])[:-1])

    def unknowns(self) -> tuple[csr_array, Indices]:
        """How the elements' nodes follow the free ones, and a number for each of those.

        It is odd on the far side of a sector, and one more than that of the node's twin.
        """
        firsts = np.cumsum([0, *(2 * (level.nodes.max() + 1) for level in self.each)])
        identity = eye_array(firsts[-1], format="csr")
        rows: list[csr_array] = []
        hanging = np.zeros((len(self.each[0].pieces), len(_SIDES)), dtype=bool)
        for depth, level in enumerate(self.each):
            numbers = firsts[depth] + 2 * level.nodes + self._structure.far_side(level.pieces)
            follows = identity[numbers.ravel()]
            if depth:
                before = self.each[depth - 1]
                hanging = (hanging | before.sides_against(before.whole))[level.parents]
                hanging &= level.on_parents_sides(before.pieces)
                tied = np.isin(level.nodes, level.nodes[hanging @ _ON_SIDE]).ravel()
                follows = _only(~tied, follows) + _inherited(level, before, tied) @ rows[-1]
            rows.append(_only(~level.held.ravel(), follows))
        whole = np.concatenate([level.whole for level in self.each]).repeat(NODES)
        follows = vstack(rows, format="csr")[np.flatnonzero(whole)]
        follows.eliminate_zeros()
        used = np.unique(follows.indices).astype(np.intp)
        return follows[:, used], used

    def divide(self, chosen: Flags) -> None:
        """Those elements, and others so that no two neighbours are more than a level apart."""
        marks = self.by_level(chosen)
        for depth in range(len(self.each) - 1, 0, -1):
            level, before = self.each[depth], self.each[depth - 1]
            reached = np.zeros((len(before.pieces), len(_SIDES)), dtype=bool)
            sides = level.on_parents_sides(before.pieces)[marks[depth]]
            np.logical_or.at(reached, level.parents[marks[depth]], sides)
            for axis, joints in before.joints.items():
                lower, upper = joints.T
                beside = np.r_[upper[reached[lower, 2 * axis + 1]], lower[reached[upper, 2 * axis]]]
                marks[depth - 1][beside] = before.whole[beside]
        for depth, marked in enumerate(marks):
            if marked.any():
                self._divide(depth, np.flatnonzero(marked))

    def _divide(self, depth: int, chosen: Indices) -> None:
        level = self.each[depth]
        level.whole[chosen] = False
        if depth + 1 < len(self.each):
            lines = self.each[depth + 1].pieces.lines
            self.each[depth + 1] += self._level(*level.pieces.divided(chosen, lines))
            return
        # Only the longer sides are divided, so that cells tend to cubes.
        far = 0.37 * self.each[0].pieces.size.max() / 2**depth
        lines = [_parted(level.pieces.lines[a], far, self._creases.planes(a)) for a in Axis]
        pieces, parents = level.pieces.divided(chosen, lines)
        if len(pieces):  # a crumb leaves only dust
            self.each.append(self._level(pieces, parents))

    def _level(self, pieces: Pieces, parents: Indices) -> Level:
        weights, surface = elements.rules(pieces, free_areas(self._structure, pieces))
        return Level(self._structure, pieces, weights, surface, parents, np.ones(len(pieces), bool))


def _parted(lines: Points, far: float, creases: tuple[Points, Points]) -> Points:
    """With a plane between any two that are far apart: on the longest crease, or else halfway."""
    levels, amounts = creases
    wide = np.diff(lines) > far
    lows, gaps = lines[:-1][wide], np.diff(lines)[wide]
    shares = np.c_[np.full(len(lows), 0.5), (levels - lows[:, None]) / gaps[:, None]]
    merits = np.r_[_LEAST_CREASE, amounts] * (np.abs(shares - 0.5) < _OFF_CENTRE)
    best = merits.round(3) == merits.max(axis=1, keepdims=True, initial=0).round(3)
    # Of equals, the two outermost, so that a mirror image gets the same planes.
    ends = np.where(best, shares, 1).min(axis=1), np.where(best, shares, 0).max(axis=1)
    return np.unique(np.r_[lines, (lows + gaps * np.array(ends)).ravel()])


def _only(rows: Flags, matrix: csr_array) -> csr_array:
    return csr_array(diags_array(1.0 * rows) @ matrix)


def _inherited(level: Level, before: Level, tied: Flags) -> csr_array:
    """Those nodes of a level's pieces, from the nodes of their parents."""
    rows = np.flatnonzero(tied)
    piece, node = np.divmod(rows, NODES)
    low, size = level.within(before.pieces)
    places = (low[piece] + size[piece] * ELEMENT.doflocs[node]).T
    values = elements.shapes(places)[:, 3].T
    values[np.abs(values) < 1e-9] = 0
    columns = level.parents[piece, None] * NODES + np.arange(NODES)
    entries = values.ravel(), (rows.repeat(NODES), columns.ravel())
    return csr_array(entries, shape=(len(tied), len(before.pieces) * NODES))
