"""What the solver needs to know of an elastic solid: how it is held and loaded, and its law."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray
from skfem.models.elasticity import lame_parameters

from pytest_nurb.geometry.cells import Indices, Pieces
from pytest_nurb.geometry.elements import (
    CUBIC_FIT,
    CUBIC_PRODUCTS,
    GAUSS_POINTS,
    NODES,
    SPRING,
    TERMS,
    shapes,
)
from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.space import Axis, Facing

Flags = NDArray[np.bool_]

_SLOPES = shapes(GAUSS_POINTS)[:, :3].swapaxes(0, 1) @ CUBIC_FIT


@dataclass(frozen=True)
class Structure(ABC):
    """Its modulus is 1. A sector of a wheel overrides more than the abstract methods."""

    poisson: float

    cuts: ClassVar[Sequence[Facing]] = ()
    """The sides of the grid that cut through the solid, and so are not its surface."""

    @cached_property
    def law(self) -> Points:
        """Hooke's, between two slopes: each is of a movement along one axis, along another."""
        lame, shear = lame_parameters(1.0, self.poisson)
        paired = np.einsum("mi,nj->minj", np.eye(3), np.eye(3))
        return np.asarray(lame * paired + shear * (paired.swapaxes(1, 2) + paired.swapaxes(1, 3)))

    @abstractmethod
    def held(self, pieces: Pieces) -> Flags:
        """For each piece, the nodes that are fixed."""

    @abstractmethod
    def shares(self, pieces: Pieces, weights: Points) -> Points:
        """For each piece, the load on each node, in any unit. The weights are from `rules`."""

    def exposed(self, pieces: Pieces) -> Flags:
        """The triangles that are the solid's own free surface."""
        exposed = np.ones(len(pieces.owner), dtype=bool)
        for axis in Axis:
            cell, last = pieces.cell[pieces.owner, axis], len(pieces.lines[axis]) - 2
            exposed &= ~(pieces.on_side(axis, 0) & ((cell > 0) | ((axis, -1) in self.cuts)))
            exposed &= ~(pieces.on_side(axis, 1) & ((cell < last) | ((axis, 1) in self.cuts)))
        return exposed

    def joints(self, pieces: Pieces) -> dict[Axis, Indices]:
        return {axis: pieces.joints(axis) for axis in Axis}

    def far_side(self, pieces: Pieces) -> Flags:
        """For each piece, the nodes that lie against the next sector."""
        return np.zeros((len(pieces), NODES), dtype=bool)

    def matrices(self, low: Points, size: Points, weights: Points, follows: Points) -> Points:
        """The stiffness of elements in those cells, by two axes and then two free nodes.

        `follows` is by element, free node and the element's own node.
        """
        count, nodes = follows.shape[:2]
        rates = follows[:, None] @ self.rates(low, size)
        squares = (weights @ CUBIC_PRODUCTS).reshape(count, 1, TERMS, TERMS)
        paired = (rates @ squares)[:, :, None] @ rates.swapaxes(2, 3).copy()[:, None]
        found = self.law_of_rates @ paired.reshape(count, -1, nodes**2)
        found[:, ::4] += SPRING * (follows @ follows.swapaxes(1, 2).copy()).reshape(count, 1, -1)
        return np.asarray(found.reshape(count, 3, 3, nodes, nodes))

    def rates(self, low: Points, size: Points) -> Points:
        """By element, axis and node: the shape functions' slopes, as sums of `cubics`.

        They are scaled by the square root of the cell's volume.
        """
        scales = np.sqrt(size.prod(axis=1, keepdims=True)) / size
        return np.asarray(scales[:, :, None, None] * _SLOPES)

    @cached_property
    def law_of_rates(self) -> Points:
        """From each pair of `rates` to each pair of axes."""
        return self.law.transpose(0, 2, 1, 3).reshape(9, 9)

    def slopes(self, places: Points, rates: Points) -> Points:
        """The true slopes of movements, from their slopes along the grid and then their values.

        `rates` are by element, place, those four, axis and column, and `places` by the first two.
        """
        return rates[:, :, :3]

    def areas(self, pieces: Pieces) -> Points:
        """Each triangle's true area, as a vector along its normal."""
        return np.asarray(
            pieces.areas * (pieces.size.prod(axis=1)[:, None] / pieces.size)[pieces.owner]
        )

    def solved(self, reduced: Points) -> tuple[Points, Points]:
        """Each load's work, and the movements of what a `Dissection` kept, whose squares add up.

        Those are by node and axis, term, and load. The last node is the load itself.
        """
        return np.abs(reduced.diagonal()), -np.eye(3)[:, None]
