"""A load on one sector of a wheel, as a sum of waves round it. Each is solved on that sector alone.

Only the sector's two sides feel which wave it is. So all else is eliminated once, a column of cells
at a time, and each wave is a small dense system.
"""

import cmath
import math

import numpy as np
from scipy.sparse import block_array, csr_array

from pytest_nurb.geometry import Points, elements
from pytest_nurb.geometry.elements import Indices

# A lattice has more unknowns than this. Dense blocks would be no quicker, and might not fit.
_MOST_DENSE = 5000


def work(
    matrix: csr_array,
    forces: Points,
    columns: Indices,
    twins: Indices,
    beyond: np.ndarray,
    count: int,
) -> Points:
    """Each column of forces times the movement that it causes, in a wheel of `count` sectors.

    For each of the sector's unknowns: `columns` is the last column of cells that has it, `twins` is
    a number that it shares with those that it meets across a side, and `beyond` is whether it is on
    the far side.
    """
    loads = forces.shape[1]
    # With the forces as more rows and columns, elimination leaves minus their work in the corner.
    bordered = block_array([[matrix, csr_array(forces)], [csr_array(forces.T), None]], format="csr")
    reduced: csr_array | Points = bordered
    if len(twins) <= _MOST_DENSE:
        sides, last = np.isin(twins, twins[beyond]), columns.max() + 1
        reduced = _condensed(bordered, np.r_[np.where(sides, last, columns), np.full(loads, last)])
        twins, beyond = twins[sides], beyond[sides]
    shared, places = np.unique(twins, return_inverse=True)
    places = np.r_[places, len(shared) + np.arange(loads)]
    far = np.r_[beyond, np.zeros(loads, dtype=bool)]
    own, next_ones = (
        csr_array((1.0 * each, (places, np.arange(len(places))))) for each in (~far, far)
    )
    within = own @ reduced @ own.T + next_ones @ reduced @ next_ones.T
    across = own @ reduced @ next_ones.T

    def wave(number: int) -> Points:
        turn = cmath.exp(1j * math.tau * number / count)
        corner = _eliminated(within + turn * across + turn.conjugate() * across.T, len(shared))
        # Rounding could give either sign to the huge movement of a piece that nothing holds.
        return np.asarray(np.abs(corner.diagonal()))

    # A wave and its mirror image move it alike.
    waves = [wave(number) for number in range(count // 2 + 1)]
    return np.asarray(np.mean([waves[min(n, count - n)] for n in range(count)], axis=0))


def _condensed(matrix: csr_array, stages: Indices) -> Points:
    """What is left for the unknowns of the last stage, once the others have gone in their turn."""
    front, change = np.empty(0, dtype=np.intp), np.empty((0, 0))
    *earlier, last = np.unique(stages)
    for stage in earlier:
        going = np.flatnonzero(stages == stage)
        touched = np.union1d(front, matrix[going].indices)
        now = np.r_[going, touched[stages[touched] > stage]]
        block = _spread(change, front, now)
        rows = matrix[going][:, now].toarray()
        block[: len(going)] += rows
        block[len(going) :, : len(going)] += rows[:, len(going) :].T
        front, change = now[len(going) :], _eliminated(block, len(going))
    kept = np.flatnonzero(stages == last)
    return np.asarray(_spread(change, front, kept) + matrix[kept][:, kept].toarray())


def _spread(square: Points, these: Indices, among: Indices) -> Points:
    """A matrix over these unknowns, as one over more of them."""
    order = among.argsort()
    places = order[np.searchsorted(among, these, sorter=order)]
    block = np.zeros((len(among), len(among)))
    block[np.ix_(places, places)] = square
    return block


def _eliminated(block: csr_array | Points, first: int) -> Points:
    """The Schur complement of its first unknowns."""
    if isinstance(block, np.ndarray):
        moves = np.linalg.solve(block[:first, :first], block[:first, first:])
    else:
        moves = elements.solve(block[:first, :first], block[:first, first:].toarray())
    return np.asarray(block[first:, first:] - block[first:, :first] @ moves)
