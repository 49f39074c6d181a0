"""How far a loaded solid moves. Its cells are divided where the error is, until little is left."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from manifold3d import Manifold
from threadpoolctl import ThreadpoolController

from pytest_nurb.geometry import elements
from pytest_nurb.geometry.cells import Indices, cut
from pytest_nurb.geometry.creases import Creases
from pytest_nurb.geometry.dissection import Dissection, cholesky
from pytest_nurb.geometry.levels import Levels
from pytest_nurb.geometry.movements import Movements
from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.residuals import hidden_work
from pytest_nurb.geometry.space import Axis
from pytest_nurb.geometry.structure import Flags, Structure

__all__ = ["Flags", "Structure", "cholesky", "settled"]

_AIM = 0.03
"""The estimate at which to stop. It leaves room under the stated error for being wrong itself."""

# How many times its estimate the error has been found to be, at worst.
_DOUBT = 3.0
# The share of an element's error that dividing it removes, and the number of pieces that it gives.
_MENDED, _CHILDREN = 0.6, 5
_ROUNDS = 10
_POOLS = ThreadpoolController()


class _Solution(NamedTuple):
    work: Points
    errors: Points
    """For each element and load, as shares of the work."""


def settled(
    structure: Structure, body: Manifold, lines: Sequence[Points], axes: Sequence[Axis], most: int
) -> Movements:
    """Under a unit load along each of `axes`. It starts on `lines`, and uses `most` elements."""
    # numpy and scipy each have a pool of threads, and one spins while the other works.
    with _POOLS.limit(limits=1, user_api="blas"):
        return _settled(structure, body, lines, axes, most)


def _settled(
    structure: Structure, body: Manifold, lines: Sequence[Points], axes: Sequence[Axis], most: int
) -> Movements:
    creases = Creases(body, structure.cuts)
    levels = Levels(structure, cut(body, lines), creases)
    if not any(level.shares.any() and level.held.any() for level in levels.each):
        return Movements(np.full(len(axes), np.inf))
    now, factors = _solved(structure, levels, axes), np.full(len(axes), _DOUBT)
    for rounds_left in reversed(range(_ROUNDS)):
        errors = now.errors * factors * _at_necks(levels, creases)[:, None]
        chosen = np.any([_worst(each) for each in errors.T], axis=0)
        if not chosen.any():
            return Movements(now.work)
        if not rounds_left or len(levels) + _CHILDREN * chosen.sum() > most:
            break
        levels.divide(chosen)
        before, now = now, _solved(structure, levels, axes)
        factors = _understated(before, now)
    densest = (errors.sum(axis=1) / levels.size.prod(axis=1)).argmax()
    x, y, z = (levels.low + levels.size / 2)[densest].tolist()
    return Movements(now.work, (x, y, z), _DOUBT * float(errors.sum(axis=0).max()))


def _understated(before: _Solution, now: _Solution) -> Points:
    """How many times more the last round gained than the estimate fell. Slits gain the most."""
    fall = before.errors.sum(axis=0) - now.errors.sum(axis=0)
    return np.asarray(((1 - before.work / now.work) / fall.clip(1e-9)).clip(1, _DOUBT))


def _at_necks(levels: Levels, creases: Creases) -> Points:
    """What to multiply each element's error by. A neck that is small beside it acts as a hinge."""
    size = levels.size
    necks = creases.necks(levels.low + size / 2, 0.4 * np.linalg.norm(size, axis=1))
    return np.asarray(((0.6 * np.cbrt(size.prod(axis=1)) / necks) ** 1.5).clip(1, 30))


def _worst(errors: Points) -> Flags:
    """The elements to divide, so as to come a little under the aim."""
    if (total := errors.sum()) <= _AIM:
        return np.zeros(len(errors), dtype=bool)
    ranked = np.sort(errors)[::-1]
    enough = np.clip((total - 0.85 * _AIM) / _MENDED, 0.3 * total, 0.8 * total)
    # Rounding must not part two elements that are each other's mirror image.
    return np.asarray(errors >= 0.999 * ranked[np.searchsorted(ranked.cumsum(), enough)])


def _solved(structure: Structure, levels: Levels, axes: Sequence[Axis]) -> _Solution:
    low, size = levels.low, levels.size
    weights = levels.of_elements([level.weights for level in levels.each])
    shares = levels.of_elements([level.shares for level in levels.each])

    def matrices(some: Indices, follows: Points) -> Points:
        return structure.matrices(low[some], size[some], weights[some], follows)

    follows, numbers = levels.unknowns()
    twins = np.flatnonzero(np.isin(numbers ^ 1, numbers))
    dissection = Dissection(follows, low, matrices, shares / shares.sum(), twins)
    work, kept = structure.solved(dissection.reduced)
    work, kept = work[list(axes)], kept[:, :, list(axes)]
    moves = dissection.moves(kept.reshape(len(kept), -1))
    surface = levels.of_elements([level.surface for level in levels.each])
    hidden = [
        hidden_work(structure, low[some], size[some], surface[some], moves[some])
        for some in elements.batches(np.arange(len(low)), 64)
    ]
    return _Solution(work, np.concatenate(hidden).reshape(len(low), -1, len(axes)).sum(1) / work)
