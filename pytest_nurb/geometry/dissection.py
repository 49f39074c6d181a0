"""A sparse Cholesky solver, by nested dissection: each half loses its inner nodes before they join.

It works from the elements and their places, so it needs no sparse matrix and no graph to order
them by. benchmarks/solvers.py compares it with libraries that do. The load is one more node, whose
movement is minus one. Elimination leaves minus the load's work in its place.

Nodes are ranked in the order in which they go, and only a matrix's upper triangle counts. LAPACK
takes that as the lower triangle of the transpose, which it needs no copy of.
"""

import itertools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.linalg import blas, lapack
from scipy.sparse import csr_array

from pytest_nurb.geometry.cells import Indices
from pytest_nurb.geometry.elements import NODES
from pytest_nurb.geometry.regions import Points

# How many elements are added up at once, and how many rows of a triangle.
_FEW, _BAND = 16, 96
_SPLITS = np.linspace(0.3, 0.7, 9)
_SPRINGS = [0, *np.logspace(-14, 6, 21)]
_AXES = np.arange(3)

Matrices = Callable[[Indices, Points], Points]


class _Branch(NamedTuple):
    members: Indices
    gone: slice
    """The ranks of the nodes that these elements have, but neither half of them has alone."""
    halves: "list[_Branch]"


class _Block(NamedTuple):
    nodes: Indices
    matrix: Points
    """By node and axis. A last row and column of zeros stand for any node that it lacks."""


class _Front(NamedTuple):
    """A block in three parts: among the nodes that go, from those to the rest, and among those."""

    left: Indices
    own: Points
    across: Points
    rest: Points


class _Step(NamedTuple):
    gone: slice
    left: Indices
    root: Points
    across: Points


class Dissection:
    def __init__(
        self, follows: csr_array, corners: Points, matrices: Matrices, shares: Points, kept: Indices
    ) -> None:
        """`follows` gives the elements' nodes from the free ones, and `corners` says where each
        element is. `matrices` is as `Structure.matrices`, and `shares` is the elements' load."""
        self._matrices, self._shares, self._load = matrices, shares, follows.shape[1]
        self._steps: list[_Step] = []
        tree = _Tree(follows, corners, kept)
        entries = follows.data, tree.ranks[follows.indices], follows.indptr
        self._follows = csr_array(entries, shape=follows.shape)
        self._used, self._local = _by_element(self._follows)
        upper = np.triu(self._reduced(tree.root).matrix[:-1, :-1])
        self.reduced = upper + np.triu(upper, 1).T
        """The matrix that is left, for the nodes that are kept and then the load."""

    def moves(self, kept: Points) -> Points:
        """By element, node, axis and column, from columns of movements of what was kept."""
        columns = kept.shape[1]
        moves = np.zeros((self._load + 1, 3, columns))
        moves[-len(kept) // 3 :] = kept.reshape(-1, 3, columns)
        for gone, left, root, across in reversed(self._steps):
            forces = across @ moves[left].reshape(-1, columns)
            found = blas.dtrsm(-1, root, forces.T, side=1, lower=1, overwrite_b=1)
            moves[gone] = found.T.reshape(-1, 3, columns)
        spread = self._follows @ moves[:-1].reshape(self._load, 3 * columns)
        return np.asarray(spread.reshape(-1, NODES, 3, columns))

    def _reduced(self, branch: _Branch) -> _Block:
        """Those elements, without the nodes that only they have."""
        if branch.halves:
            front = _joined(branch.gone, *map(self._reduced, branch.halves))
        else:
            front = self._assembled(branch)
        left, own, across, rest = front
        if len(own):
            root = cholesky(own.T)
            across = blas.dtrsm(1, root, across.T, side=1, lower=1, trans_a=1, overwrite_b=1).T
            rest = blas.dsyrk(-1, across.T, 1, rest.T, lower=1, overwrite_c=1).T
            self._steps.append(_Step(branch.gone, left, root, across[:, :-1].astype(np.float32)))
        return _Block(left, rest)

    def _assembled(self, branch: _Branch) -> _Front:
        members, used = branch.members, self._used[branch.members]
        width = max(1, (used < self._load).sum(axis=1).max())
        used, follows = used[:, :width], self._local[members, :width]
        nodes = np.unique(np.append(used, self._load))
        places, size = 3 * np.searchsorted(nodes, used), 3 * len(nodes) + 1
        pairs = (size * places[:, :, None] + places[:, None]).reshape(len(members), 1, -1)
        entries = (pairs + (size * _AXES[:, None] + _AXES).reshape(9, 1)).ravel()
        sums = np.bincount(entries, self._matrices(members, follows).ravel(), size**2)
        matrix = np.asarray(sums, dtype=float).reshape(size, size)
        if (shares := self._shares[members]).any():
            forces = follows @ shares[:, :, None]
            np.add.at(matrix, (places[:, :, None] + _AXES, size - 4 + _AXES), forces)
        gone = branch.gone.stop - branch.gone.start
        top, bottom = matrix[: 3 * gone], matrix[3 * gone :]
        parts = top[:, : 3 * gone], top[:, 3 * gone :].copy(), bottom[:, 3 * gone :].copy()
        return _Front(nodes[gone:], *parts)


def cholesky(matrix: np.ndarray) -> np.ndarray:
    """The lower factor, from the lower triangle. It may be complex.

    Rounding can take all the stiffness of a piece that nothing holds. A little is then put back.
    """
    factor = lapack.zpotrf if np.iscomplexobj(matrix) else lapack.dpotrf
    for spring in _SPRINGS:
        stiffened = matrix + spring * np.eye(len(matrix)) if spring else matrix
        root, failed = factor(stiffened, lower=1, clean=0)
        if not failed:
            return np.asarray(root)
    raise np.linalg.LinAlgError("the stiffness matrix is not positive definite")


class _Tree:
    """The elements, halved again and again by planes, and the order in which their nodes go."""

    def __init__(self, follows: csr_array, corners: Points, kept: Indices) -> None:
        # Their order is a fourth axis, which parts even the pieces of one cell.
        self._places = np.c_[corners, np.arange(len(corners))]
        by_node = follows.tocsc()
        users = self._places[by_node.indices // NODES]
        self._least = np.minimum.reduceat(users, by_node.indptr[:-1])
        self._most = np.maximum.reduceat(users, by_node.indptr[:-1])
        self.ranks = np.full(follows.shape[1], -1)
        self._ranked = 0
        self.ranks[kept] = np.arange(len(self.ranks) - len(kept), len(self.ranks))
        self.root = self._branch(np.arange(len(corners)), np.flatnonzero(self.ranks < 0))

    def _branch(self, members: Indices, inner: Indices) -> _Branch:
        halves = []
        if len(members) > _FEW:
            axis, at = self._narrowest(members, inner)
            first = self._places[members, axis] < at
            below, above = self._most[inner, axis] < at, self._least[inner, axis] >= at
            halves.append(self._branch(members[first], inner[below]))
            halves.append(self._branch(members[~first], inner[above]))
            inner = inner[~(below | above)]
        gone = slice(self._ranked, self._ranked + len(inner))
        self.ranks[inner], self._ranked = np.arange(gone.start, gone.stop), gone.stop
        return _Branch(members, gone, halves)

    def _narrowest(self, members: Indices, inner: Indices) -> tuple[int, float]:
        """The plane that parts the elements most evenly for the nodes that it passes through."""
        places, least, most = (
            np.sort(each.T)
            for each in (self._places[members], self._least[inner], self._most[inner])
        )
        planes = places[:, (_SPLITS * len(members)).astype(int)]
        below, begun, ended = (
            np.array([row.searchsorted(at) for row, at in zip(each, planes, strict=True)])
            for each in (places, least, most)
        )
        evenness = below * (len(members) - below) / (begun - ended + 1)
        axis, best = divmod(int(evenness.argmax()), len(_SPLITS))
        return axis, float(planes[axis, best])


def _by_element(follows: csr_array) -> tuple[Indices, Points]:
    """The free nodes that each element follows, and how far each of its nodes follows those.

    An element that has fewer than another is padded with the load, which nothing follows.
    """
    count, load = follows.shape[0] // NODES, follows.shape[1]
    owners, own = np.divmod(np.arange(count * NODES).repeat(np.diff(follows.indptr)), NODES)
    pairs, pair = np.unique(owners * load + follows.indices, return_inverse=True)
    elements, nodes = np.divmod(pairs, load)
    slots = np.arange(len(pairs)) - np.searchsorted(elements, elements)
    used = np.full((count, slots.max(initial=0) + 1), load)
    local = np.zeros((*used.shape, NODES))
    used[elements, slots], local[owners, slots[pair], own] = nodes, follows.data
    return used, local


def _joined(gone: slice, one: _Block, other: _Block) -> _Front:
    nodes = np.union1d(one.nodes, other.nodes)
    count, size = 3 * (gone.stop - gone.start), 3 * len(nodes) + 1
    top, rest = np.zeros((count, size)), np.zeros((size - count, size - count))
    for block in (one, other):
        places = (3 * np.searchsorted(nodes, block.nodes)[:, None] + _AXES).ravel()
        sources = np.full(size, len(places))
        sources[places] = np.arange(len(places))
        going = int(np.searchsorted(places, count))
        starts = [*range(0, going, _BAND), *range(going, len(places), _BAND), len(places)]
        for start, end in itertools.pairwise(starts):
            target, before = (top, 0) if start < going else (rest, count)
            rows = places[start:end] - before
            # Taking columns is far quicker than putting them.
            band = block.matrix[start:end].take(sources[places[start] :], axis=1, mode="clip")
            if block is other:
                band += target[rows, rows[0] :]
            target[rows, rows[0] :] = band
    return _Front(nodes[count // 3 :], top[:, :count], top[:, count:].copy(), rest)
