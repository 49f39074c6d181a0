"""A direct solver, by nested dissection: each half loses its inner nodes before the two join.

Its blocks are dense, which makes it several times as quick as scipy's sparse solver. The load is
one more node, whose movement is minus one. Elimination leaves minus the load's work in its place.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from pytest_nurb.geometry.cells import Indices
from pytest_nurb.geometry.elements import NODES
from pytest_nurb.geometry.regions import Points

# How many elements are added up at once, and how many have their matrices made at once.
_FEW, _BATCH = 12, 200
_SPLITS = np.linspace(0.3, 0.7, 9)


class _Block(NamedTuple):
    nodes: Indices
    matrix: Points
    """By node and axis."""


class _Step(NamedTuple):
    gone: Indices
    left: Indices
    response: Points
    """Minus the movement of the nodes that went, for each movement of those that are left."""


class Dissection:
    def __init__(
        self,
        follows: csr_array,
        corners: Points,
        matrices: Callable[[Indices], Points],
        shares: Points,
        kept: Indices,
    ) -> None:
        """`follows` gives the elements' nodes from the free ones, and `corners` says where each
        element is. `matrices` gives the stiffness of some elements, and `shares` is their load."""
        self._follows, self._matrices, self._shares = follows, matrices, shares
        self._load = follows.shape[1]
        self._steps: list[_Step] = []
        self._made: dict[int, Points] = {}
        # Their order is a fourth axis, which parts even the pieces of one cell.
        self._places = np.c_[corners, np.arange(len(corners))]
        self._rows = follows.tocoo().row % NODES
        by_node = follows.tocsc()
        users = self._places[by_node.indices // NODES]
        self._least = np.minimum.reduceat(users, by_node.indptr[:-1])
        self._most = np.maximum.reduceat(users, by_node.indptr[:-1])
        self._kept = np.r_[kept, self._load]
        inner = np.setdiff1d(np.arange(self._load), kept)
        root = self._reduced(np.arange(len(corners)), inner)
        self.reduced = _among(root, self._kept)
        """The matrix that is left, for the nodes that are kept and then the load."""

    def moves(self, kept: Points) -> Points:
        """By element, node, axis and column, from columns of movements of what was kept."""
        columns = kept.shape[1]
        moves = np.zeros((self._load + 1, 3, columns))
        moves[self._kept] = kept.reshape(-1, 3, columns)
        for gone, left, response in reversed(self._steps):
            moves[gone] = -(response @ moves[left].reshape(-1, columns)).reshape(-1, 3, columns)
        spread = self._follows @ moves[:-1].reshape(self._load, 3 * columns)
        return np.asarray(spread.reshape(-1, NODES, 3, columns))

    def _reduced(self, members: Indices, inner: Indices) -> _Block:
        """Those elements, without the nodes that only they have."""
        if len(members) <= _BATCH and not self._made:
            self._made = dict(zip(members.tolist(), self._matrices(members), strict=True))
        if len(members) <= _FEW:
            gone = inner
            nodes, matrix = self._assembled(members, gone)
        else:
            axis, at = self._narrowest(members, inner)
            first = self._places[members, axis] < at
            below, above = self._most[inner, axis] < at, self._least[inner, axis] >= at
            one = self._reduced(members[first], inner[below])
            other = self._reduced(members[~first], inner[above])
            gone = inner[~below & ~above]
            nodes = _with_first(gone, np.r_[one.nodes, other.nodes])
            matrix = _among(one, nodes)
            matrix += _among(other, nodes)
        count, left = 3 * len(gone), nodes[len(gone) :]
        response = np.linalg.solve(matrix[:count, :count], matrix[:count, count:])
        self._steps.append(_Step(gone, left, response.astype(np.float32)))
        rest = matrix[count:, :count] @ response
        return _Block(left, np.subtract(matrix[count:, count:], rest, out=rest))

    def _narrowest(self, members: Indices, inner: Indices) -> tuple[int, float]:
        """The plane that parts the elements most evenly for the nodes that it passes through."""
        places = self._places[members]
        planes = np.sort(places, axis=0)[(_SPLITS * len(members)).astype(int)]
        below = (places[:, None] < planes).sum(axis=0)
        through = (self._least[inner, None] < planes) & (self._most[inner, None] >= planes)
        evenness = below * (len(members) - below) / (through.sum(axis=0) + 1)
        row, axis = divmod(int(evenness.argmax()), places.shape[1])
        return axis, float(planes[row, axis])

    def _assembled(self, members: Indices, first: Indices) -> _Block:
        starts, columns, values = self._follows.indptr, self._follows.indices, self._follows.data
        spans = [slice(starts[n * NODES], starts[(n + 1) * NODES]) for n in members.tolist()]
        entries = np.r_[tuple(spans)]
        nodes = _with_first(first, np.append(columns[entries], self._load))
        count = len(nodes)
        owners = np.arange(len(members)).repeat([span.stop - span.start for span in spans])
        follows = np.zeros((len(members), NODES, count))
        follows[owners, self._rows[entries], _places_in(nodes, columns[entries])] = values[entries]
        matrix = np.zeros((count, count, 3, 3))
        for member, own in zip(members.tolist(), follows, strict=True):
            used = np.flatnonzero(own.any(axis=0))
            own, local = own[:, used].T, self._made.pop(member)
            half = (own @ local.reshape(NODES, -1)).reshape(-1, NODES, 9)
            matrix[used[:, None], used] += (own @ half).reshape(len(used), len(used), 3, 3)
        forces = self._shares[members].ravel() @ follows.reshape(-1, count)
        matrix[:, -1] = matrix[-1] = forces[:, None, None] * np.eye(3)
        return _Block(nodes, matrix.swapaxes(1, 2).reshape(3 * count, -1))


def _with_first(first: Indices, nodes: Indices) -> Indices:
    rest = set(nodes.tolist()).difference(first.tolist())
    return np.array([*first.tolist(), *sorted(rest)])


def _places_in(nodes: Indices, these: np.ndarray) -> Indices:
    order = nodes.argsort()
    return np.asarray(order[np.searchsorted(nodes, these, sorter=order)])


def _among(block: _Block, nodes: Indices) -> Points:
    """Its matrix, as one over more nodes."""
    places = (3 * _places_in(nodes, block.nodes)[:, None] + np.arange(3)).ravel()
    sources = np.zeros(3 * len(nodes), dtype=np.intp)
    sources[places] = np.arange(len(places))
    there = np.zeros(len(sources))
    there[places] = 1
    # Taking columns is far quicker than putting them.
    rows = block.matrix.take(sources, axis=1)
    rows *= there
    matrix = np.zeros((len(sources), len(sources)))
    matrix[places] = rows
    return matrix
