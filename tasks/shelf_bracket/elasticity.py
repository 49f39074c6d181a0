"""Linear elasticity of a part that is held and loaded on its faces, by the finite cell method."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from manifold3d import Manifold
from scipy.sparse import csr_array
from skfem.models.elasticity import lame_parameters

from pytest_nurb.geometry import Axis, Box, Facing, Points, elements
from pytest_nurb.geometry.elements import DEGREE, ELEMENT, NODES, Indices, Pieces, cut


@dataclass(frozen=True)
class Patch:
    """The surface in a box that looks one way. The box's sides lie on grid planes."""

    box: Box
    facing: Facing

    def triangles(self, pieces: Pieces) -> Indices:
        middles = pieces.placed.mean(axis=1)
        within = pieces.areas[:, self.facing.axis] * self.facing.sign > 1e-12
        for axis in Axis:
            low, high = self.box.along(axis)
            within &= (low < middles[:, axis]) & (middles[:, axis] < high)
        return np.flatnonzero(within)

    def nodes(self, pieces: Pieces, numbers: Indices) -> Indices:
        side = elements.side(self.facing.axis, self.facing.sign > 0)
        return np.asarray(numbers[pieces.owner[self.triangles(pieces)]][:, side].ravel())


def compliance(
    body: Manifold,
    lines: Sequence[Points],
    held: Sequence[Patch],
    loaded: Patch,
    modulus: float,
    poisson: float,
) -> Points:
    """How far `loaded` moves on average along each axis, for each unit of force along that axis."""
    pieces = cut(body, lines)
    nodes = elements.numbered(pieces)
    nodes = elements.free_of(nodes, np.concatenate([each.nodes(pieces, nodes) for each in held]))
    shares = _shares(pieces, nodes, loaded)
    forces = (shares[:, None, None] * np.eye(3)).reshape(-1, 3)
    moves = elements.solve(_stiffness(pieces, nodes, poisson), forces)
    return np.asarray((forces * moves).sum(axis=0) / modulus)


def _shares(pieces: Pieces, nodes: Indices, patch: Patch) -> Points:
    """The share of an evenly spread load that falls on each free node."""
    chosen, axis = patch.triangles(pieces), patch.facing.axis
    owner = pieces.owner[chosen]
    areas = pieces.areas[chosen, axis] * pieces.size[owner][:, list(axis.across)].prod(axis=1)
    points, weights = elements.points_on(pieces.triangles[chosen], DEGREE)
    values = np.stack([ELEMENT.lbasis(points, n)[0] @ weights for n in range(NODES)], axis=1)
    shares = values * (areas / areas.sum())[:, None]
    return elements.gathered(shares, nodes[owner], nodes.max() + 1)


def _stiffness(pieces: Pieces, nodes: Indices, poisson: float) -> csr_array:
    """The matrix at a modulus of 1."""
    points, weights = elements.rule(pieces)
    gradients = np.array([ELEMENT.lbasis(points, n)[1] for n in range(NODES)])
    products = np.einsum("aiq,bjq->qaibj", gradients, gradients).reshape(len(points.T), -1)
    lame, shear = lame_parameters(1.0, poisson)
    matrix = elements.springs(nodes)
    for batch in elements.batches(np.arange(len(pieces))):
        size = pieces.size[batch]
        scale = size.prod(axis=1)[:, None, None] / size[:, :, None] / size[:, None, :]
        paired = (weights[batch] @ products).reshape(-1, NODES, 3, NODES, 3)
        paired *= scale[:, None, :, None, :]
        local = lame * paired + shear * paired.swapaxes(2, 4)
        dotted = shear * np.einsum("eaibi->eab", paired)
        for axis in Axis:
            local[:, :, axis, :, axis] += dotted
        matrix = matrix + elements.assembled(local, nodes[batch], matrix.shape[0])
    return matrix
