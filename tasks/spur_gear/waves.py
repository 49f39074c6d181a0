"""A load on one sector of a wheel, as a sum of waves round it. Each is solved on that sector alone.

Only the sector's two sides feel which wave it is. So all else is eliminated once, and each wave is
a small dense system.
"""

import cmath
import math

import numpy as np
from scipy.linalg import cho_solve

from pytest_nurb.geometry import Points
from pytest_nurb.geometry.stiffness import cholesky


def in_waves(reduced: Points, count: int) -> tuple[Points, Points]:
    """As `Structure.solved`, in a wheel of `count` sectors. Its nodes are near and far twins."""
    unknowns = np.arange(len(reduced) - 3).reshape(-1, 2, 3)
    near, far = unknowns[:, 0].ravel(), unknowns[:, 1].ravel()
    within = reduced[np.ix_(near, near)] + reduced[np.ix_(far, far)]
    across = reduced[np.ix_(near, far)]
    even, odd = across + across.T, across - across.T
    matrix = np.empty(within.shape, dtype=complex)
    work, terms = np.zeros(3), []
    for number in range(count // 2 + 1):
        # A wave and its mirror image move it alike.
        share = (2 if 2 * number % count else 1) / count
        turn = cmath.exp(1j * math.tau * number / count)
        forces = reduced[near, -3:] + turn.conjugate() * reduced[far, -3:]
        # Its transpose is the wave's matrix, in the order that LAPACK reads.
        matrix.real, matrix.imag = within + turn.real * even, -turn.imag * odd
        root = cholesky(matrix.T if 2 * number % count else matrix.T.real)
        side = cho_solve((root, True), forces, check_finite=False) if len(root) else forces
        # Rounding could give either sign to the huge movement of a piece that nothing holds.
        work += share * np.abs((forces.conj() * side).sum(axis=0) - reduced.diagonal()[-3:])
        moves = np.zeros((len(reduced), 3), dtype=complex)
        moves[near], moves[far], moves[-3:] = side, turn * side, -np.eye(3)
        terms += [math.sqrt(share) * each for each in (moves.real, moves.imag)]
    return work, np.stack(terms, axis=1)
