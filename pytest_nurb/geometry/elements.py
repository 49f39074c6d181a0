"""The finite cell method's elements: scikit-fem's 20-node hexahedra, on the pieces of a cut solid.

Nothing is meshed, so no mesher can fail: each piece of a grid cell is an element, integrated
exactly over its material. Like any conforming method, it can only err on the stiff side.
"""

import itertools
from functools import cache

import numpy as np
from numpy.polynomial import legendre
from scipy.sparse import coo_array, csc_array, csr_array, eye_array
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import splu
from skfem import ElementHexS2
from skfem.quadrature import get_quadrature_line, get_quadrature_tri

from pytest_nurb.geometry.cells import Indices, Pieces, cut
from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.space import Axis

__all__ = [
    "CUBIC_FIT",
    "DEGREE",
    "ELEMENT",
    "GAUSS_POINTS",
    "NODES",
    "Indices",
    "Pieces",
    "assembled",
    "batches",
    "cubics",
    "cut",
    "free_of",
    "gathered",
    "joined",
    "numbered",
    "points_on",
    "rules",
    "shapes",
    "side",
    "solve",
    "springs",
]

ELEMENT = ElementHexS2()
NODES = len(ELEMENT.doflocs)
# A product of two of the element's gradients has these degrees: along one axis, and in all.
DEGREE, _TOTAL_DEGREE = 4, 6
# The stiffness of a cell's air and of a spring on every node, as shares of the material's.
# They keep the matrix positive definite whatever crumbs the grid cuts off.
_AIR, SPRING = 1e-7, 1e-12
_BATCH = 4096

(_LINE,), _LINE_WEIGHTS = get_quadrature_line(2 * DEGREE)
GAUSS_POINTS = np.array(list(itertools.product(_LINE, repeat=3))).T
_WHOLE = np.prod(list(itertools.product(_LINE_WEIGHTS, repeat=3)), axis=1)


def shapes(points: Points) -> Points:
    """For each node, its shape function's three slopes and then its value, at these points."""
    bases = (ELEMENT.lbasis(points, node) for node in range(NODES))
    return np.array([np.concatenate([slopes, value[None]]) for value, slopes in bases])


def cubics(points: Points) -> Points:
    """At each of these points, the polynomials that an element's strains are made of."""
    x, y, z = 2 * points - 1
    degrees = np.array(list(itertools.product(range(3), repeat=3)))
    return np.asarray(legendre.legvander3d(x, y, z, [2] * 3)[:, degrees.sum(axis=1) <= 3])


_CUBICS = cubics(GAUSS_POINTS)
TERMS = _CUBICS.shape[1]
CUBIC_FIT = np.linalg.pinv(_CUBICS).T
"""From values at the Gauss points to a sum of cubics."""
CUBIC_PRODUCTS = np.einsum("qa,qb->qab", _CUBICS, _CUBICS).reshape(len(_CUBICS), -1)
"""At each Gauss point. An element's rule is exact for these, so no strain has a negative energy."""


def batches(items: Indices, most: int = _BATCH) -> list[Indices]:
    return np.array_split(items, len(items) // most + 1) if len(items) else []


def side(axis: Axis, upper: int) -> Indices:
    """The element's nodes on one side, in the same order as those opposite."""
    on = np.flatnonzero(ELEMENT.doflocs[:, axis] == upper)
    return on[np.lexsort(ELEMENT.doflocs[on].T)]


def joined(nodes: Indices, joints: dict[Axis, Indices]) -> Indices:
    """Each piece's nodes numbered afresh, as one wherever the two pieces of a joint meet."""
    pairs = [
        np.stack([nodes[each[:, 0]][:, side(axis, 1)], nodes[each[:, 1]][:, side(axis, 0)]])
        for axis, each in joints.items()
    ]
    first, second = np.concatenate(pairs, axis=1).reshape(2, -1)
    same = coo_array((np.ones(len(first)), (first, second)), shape=(nodes.max() + 1,) * 2)
    return np.asarray(connected_components(same, directed=False)[1][nodes])


def numbered(pieces: Pieces) -> Indices:
    """Each piece's nodes, shared only where material joins."""
    own = np.arange(len(pieces) * NODES).reshape(-1, NODES)
    return joined(own, {axis: pieces.joints(axis) for axis in Axis})


def free_of(nodes: Indices, held: Indices) -> Indices:
    """Numbered afresh, with -1 for each that is held."""
    free = np.ones(nodes.max() + 1, dtype=bool)
    free[held] = False
    return np.where(free, free.cumsum() - 1, -1)[nodes]


def points_on(triangles: Points, degree: int) -> tuple[Points, Points]:
    """A rule that is exact to this degree: points by axis and triangle, and weights of sum 1."""
    (u, v), weights = get_quadrature_tri(degree)
    return triangles.transpose(2, 0, 1) @ np.array([1 - u - v, u, v]), 2 * weights


def _moments(pieces: Pieces, factors: Points) -> Points:
    """For each piece and column of `factors`, the sum over its triangles of that factor times the
    mean of each product of Legendre polynomials. Those of X go one degree further."""
    chosen, columns = np.flatnonzero(np.abs(factors).max(axis=1) > 1e-15), factors.shape[1]
    moments = np.zeros((len(pieces), columns, DEGREE + 2, (DEGREE + 1) ** 2))
    for batch in batches(chosen, 512):
        points, weights = points_on(pieces.triangles[batch], _TOTAL_DEGREE + 1)
        # By degree, triangle and point.
        x, y, z = legendre.legvander(2 * points - 1, DEGREE + 1).transpose(0, 3, 1, 2)
        across = (y[:-1, None] * z[:-1]).reshape(-1, *x.shape[1:])
        means = (x * weights).swapaxes(0, 1) @ across.transpose(1, 2, 0)
        owners, owner = np.unique(pieces.owner[batch], return_inverse=True)
        rows = columns * owner[:, None] + np.arange(columns)
        entries = factors[batch].ravel(), rows.ravel(), columns * np.arange(len(batch) + 1)
        sums = csc_array(entries, shape=(len(owners) * columns, len(batch)))
        moments[owners] += (sums @ means.reshape(len(batch), -1)).reshape(-1, *moments.shape[1:])
    return moments


@cache
def _from_moments() -> Points:
    """The weights at the Gauss points of the rule that has some moments."""
    degrees = np.array(list(itertools.product(range(DEGREE + 1), repeat=3)))
    norms = (2 * degrees + 1).prod(axis=1) * (degrees.sum(axis=1) <= _TOTAL_DEGREE)
    x, y, z = 2 * GAUSS_POINTS - 1
    return np.asarray(legendre.legvander3d(x, y, z, [DEGREE] * 3).T * norms[:, None] * _WHOLE)


def rules(pieces: Pieces, areas: Points) -> tuple[Points, Points]:
    """For each piece, the weights at the cube's Gauss points that integrate over it alone.

    Then those that integrate over its surface, for each column of its triangles' `areas`.
    """
    moments = _moments(pieces, np.c_[pieces.areas[:, 0], areas])
    # By the divergence theorem.
    primitives = np.asarray(legendre.legint(np.eye(DEGREE + 1), scl=0.5), dtype=float)
    moments[:, 0, :-1] = primitives.T @ moments[:, 0]
    weights = moments[:, :, :-1].reshape(-1, len(_WHOLE)) @ _from_moments()
    weights = weights.reshape(len(pieces), moments.shape[1], len(_WHOLE))
    return weights[:, 0] + _AIR * _WHOLE, weights[:, 1:]


def springs(nodes: Indices) -> csr_array:
    """The matrix before any element is added to it."""
    return csr_array(SPRING * eye_array(3 * (nodes.max() + 1)))


def assembled(local: Points, nodes: Indices, count: int) -> csr_array:
    """The sum of these pieces' matrices, by node and axis, among `count` unknowns."""
    unknowns = (3 * nodes[:, :, None] + np.arange(3)).reshape(len(nodes), -1)
    rows, columns = np.broadcast_arrays(unknowns[:, :, None], unknowns[:, None, :])
    free = (rows >= 0) & (columns >= 0)
    entries = local.reshape(free.shape)[free], (rows[free], columns[free])
    return csr_array(entries, shape=(count, count))


def gathered(shares: Points, nodes: Indices, count: int) -> Points:
    """The sum of these pieces' shares of a load, on each of `count` free nodes."""
    return np.bincount(nodes.ravel() + 1, shares.ravel(), count + 1)[1:].astype(float)


def solve(matrix: csr_array, forces: Points) -> Points:
    """Directly, so there is nothing to converge. A positive definite matrix needs no pivoting."""
    factors = splu(matrix.tocsc(), "MMD_AT_PLUS_A", 0.0, options={"SymmetricMode": True})
    return factors.solve(forces)
