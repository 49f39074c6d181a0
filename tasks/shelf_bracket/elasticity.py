"""Linear elasticity by the finite cell method, on scikit-fem's 20-node hexahedra.

Nothing is meshed, so no mesher can fail: each piece of a grid cell is an element, integrated
exactly over its material. Like any conforming method, it can only err on the stiff side.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from manifold3d import Manifold
from numpy.polynomial import legendre
from scipy.sparse import coo_array, csr_array, eye_array
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import splu
from skfem import ElementHexS2
from skfem.models.elasticity import lame_parameters
from skfem.quadrature import get_quadrature_line, get_quadrature_tri

from pytest_nurb.geometry import Axis, Box, Facing
from pytest_nurb.geometry.regions import Points

from .cells import Indices, Pieces, cut

_ELEMENT = ElementHexS2()
_NODES = len(_ELEMENT.doflocs)
# A product of two of the element's gradients has these degrees: along one axis, and in all.
_DEGREE, _TOTAL_DEGREE = 4, 6
# The stiffness of a cell's air and of a spring on every node, as shares of the material's.
# They keep the matrix positive definite whatever crumbs the grid cuts off.
_AIR, _SPRING = 1e-7, 1e-12
_BATCH = 4096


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
    nodes = _number(pieces, held)
    shares = _shares(pieces, nodes, loaded)
    forces = (shares[:, None, None] * np.eye(3)).reshape(-1, 3)
    moves = _solve(_stiffness(pieces, nodes, poisson), forces)
    return np.asarray((forces * moves).sum(axis=0) / modulus)


def _side(axis: Axis, side: int) -> Indices:
    """The element's nodes on one side, in the same order as those opposite."""
    on = np.flatnonzero(_ELEMENT.doflocs[:, axis] == side)
    return on[np.lexsort(_ELEMENT.doflocs[on].T)]


def _number(pieces: Pieces, held: Sequence[Patch]) -> Indices:
    """Each piece's nodes, shared only where material joins. One that is held is -1."""
    own = np.arange(len(pieces) * _NODES).reshape(-1, _NODES)
    pairs = []
    for axis in Axis:
        lower, upper = pieces.joints(axis).T
        pairs.append(np.stack([own[lower][:, _side(axis, 1)], own[upper][:, _side(axis, 0)]]))
    first, second = np.concatenate(pairs, axis=1).reshape(2, -1)
    same = coo_array((np.ones(len(first)), (first, second)), shape=(own.size, own.size))
    count, labels = connected_components(same, directed=False)
    nodes = labels.reshape(own.shape)
    free = np.ones(count, dtype=bool)
    for patch in held:
        side = _side(patch.facing.axis, patch.facing.sign > 0)
        free[nodes[pieces.owner[patch.triangles(pieces)]][:, side]] = False
    return np.where(free, free.cumsum() - 1, -1)[nodes]


def _shares(pieces: Pieces, nodes: Indices, patch: Patch) -> Points:
    """The share of an evenly spread load that falls on each free node."""
    chosen, axis = patch.triangles(pieces), patch.facing.axis
    owner = pieces.owner[chosen]
    areas = pieces.areas[chosen, axis] * pieces.size[owner][:, list(axis.across)].prod(axis=1)
    points, weights = _points_on(pieces.triangles[chosen], _DEGREE)
    values = np.stack([_ELEMENT.lbasis(points, n)[0] @ weights for n in range(_NODES)], axis=1)
    shares = values * (areas / areas.sum())[:, None]
    totals = np.bincount(nodes[owner].ravel() + 1, shares.ravel(), nodes.max() + 2)
    return totals[1:].astype(float)


def _points_on(triangles: Points, degree: int) -> tuple[Points, Points]:
    """A rule that is exact to this degree: points by axis and triangle, and weights of sum 1."""
    (u, v), weights = get_quadrature_tri(degree)
    return triangles.transpose(2, 0, 1) @ np.array([1 - u - v, u, v]), 2 * weights


def _moments(pieces: Pieces) -> Points:
    """Each piece's integrals of products of Legendre polynomials, by the divergence theorem."""
    primitives = legendre.legint(np.eye(_DEGREE + 1), scl=0.5)
    moments = np.zeros((len(pieces), (_DEGREE + 1) ** 3))
    facing = np.flatnonzero(np.abs(pieces.areas[:, 0]) > 1e-15)
    for batch in np.array_split(facing, len(facing) // _BATCH + 1):
        points, weights = _points_on(pieces.triangles[batch], _TOTAL_DEGREE + 1)
        x, y, z = 2 * points - 1
        along = legendre.legvander(x, _DEGREE + 1) @ primitives * weights[:, None]
        across = legendre.legvander2d(y, z, [_DEGREE] * 2)
        fluxes = (along.transpose(0, 2, 1) @ across).reshape(len(batch), -1)
        owners, starts = np.unique(pieces.owner[batch], return_index=True)
        moments[owners] += np.add.reduceat(fluxes * pieces.areas[batch, :1], starts)
    return moments


def _rule(pieces: Pieces) -> tuple[Points, Points]:
    """The cube's Gauss points, and for each piece the weights that integrate over it alone."""
    (line,), line_weights = get_quadrature_line(2 * _DEGREE)
    points = np.array(list(itertools.product(line, repeat=3))).T
    whole = np.prod(list(itertools.product(line_weights, repeat=3)), axis=1)
    degrees = np.array(list(itertools.product(range(_DEGREE + 1), repeat=3)))
    norms = (2 * degrees + 1).prod(axis=1) * (degrees.sum(axis=1) <= _TOTAL_DEGREE)
    x, y, z = 2 * points - 1
    material = (_moments(pieces) * norms) @ legendre.legvander3d(x, y, z, [_DEGREE] * 3).T
    return points, (material + _AIR) * whole


def _stiffness(pieces: Pieces, nodes: Indices, poisson: float) -> csr_array:
    """The matrix at a modulus of 1."""
    points, weights = _rule(pieces)
    gradients = np.array([_ELEMENT.lbasis(points, n)[1] for n in range(_NODES)])
    products = np.einsum("aiq,bjq->qaibj", gradients, gradients).reshape(len(points.T), -1)
    lame, shear = lame_parameters(1.0, poisson)
    count = 3 * (nodes.max() + 1)
    matrix = csr_array(_SPRING * eye_array(count))
    for batch in np.array_split(np.arange(len(pieces)), len(pieces) // _BATCH + 1):
        size = pieces.size[batch]
        scale = size.prod(axis=1)[:, None, None] / size[:, :, None] / size[:, None, :]
        paired = (weights[batch] @ products).reshape(-1, _NODES, 3, _NODES, 3)
        paired *= scale[:, None, :, None, :]
        local = lame * paired + shear * paired.swapaxes(2, 4)
        dotted = shear * np.einsum("eaibi->eab", paired)
        for axis in Axis:
            local[:, :, axis, :, axis] += dotted
        unknowns = (3 * nodes[batch, :, None] + np.arange(3)).reshape(len(batch), -1)
        rows, columns = np.broadcast_arrays(unknowns[:, :, None], unknowns[:, None, :])
        free = (rows >= 0) & (columns >= 0)
        entries = local.reshape(free.shape)[free], (rows[free], columns[free])
        matrix = matrix + csr_array(entries, shape=(count, count))
    return matrix


def _solve(matrix: csr_array, forces: Points) -> Points:
    """Directly, so there is nothing to converge. A positive definite matrix needs no pivoting."""
    factors = splu(matrix.tocsc(), "MMD_AT_PLUS_A", 0.0, options={"SymmetricMode": True})
    return factors.solve(forces)
