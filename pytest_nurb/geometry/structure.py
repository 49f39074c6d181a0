"""What the solver needs to know of an elastic solid: how it is held and loaded, and its law."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray
from skfem.models.elasticity import lame_parameters

from pytest_nurb.geometry.cells import Indices, Pieces
from pytest_nurb.geometry.elements import GAUSS_POINTS, NODES, shapes
from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.space import Axis, Facing

Flags = NDArray[np.bool_]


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
        """For each piece, the load on each node, in any unit. The weights are from `rule`."""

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

    def matrices(self, low: Points, size: Points, weights: Points) -> Points:
        """The stiffness of elements in those cells, by two nodes and then two axes."""
        scale = size.prod(axis=1)[:, None, None] / size[:, :, None] / size[:, None, :]
        paired = (weights @ _products()).reshape(-1, NODES**2, 9)
        law = scale.reshape(-1, 9, 1) * self.law.transpose(1, 3, 0, 2).reshape(9, 9)
        return np.asarray((paired @ law).reshape(-1, NODES, NODES, 3, 3))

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


@cache
def _products() -> Points:
    slopes = shapes(GAUSS_POINTS)[:, :3]
    return np.asarray(np.einsum("aiq,bjq->qabij", slopes, slopes).reshape(slopes.shape[2], -1))
