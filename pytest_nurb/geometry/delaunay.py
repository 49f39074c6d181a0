"""Turning the edges of a flat mesh until its triangles are as plump as its nodes allow."""

import numpy as np

from pytest_nurb.geometry.regions import Points

_NEXT = [1, 2, 0]
# In radians. The corners of a grid's cell lie on one circle, and either diagonal will do.
_TIE = 1e-6
_MOST_ROUNDS = 500


def delaunay(points: Points, triangles: np.ndarray) -> np.ndarray | None:
    """The Delaunay triangles within the same outline, or None if these fold over or do not settle.

    All run anticlockwise. A triangle that is not changed keeps its row.
    """
    spots, triangles = points[:, 0] + 1j * points[:, 1], triangles.copy()
    corners = spots[triangles]
    if (_turns(corners[:, 0], corners[:, 1], corners[:, 2]) <= 0).any():
        return None
    # Side 3t + k runs from corner k of triangle t to the next.
    starts, twins = triangles.reshape(-1), _twins(triangles)
    sides = np.flatnonzero(twins > np.arange(len(twins)))
    for _ in range(_MOST_ROUNDS):
        a, b, c, d = (spots[starts[each]] for each in _quad(sides, twins[sides]))
        excess = _turns(c, a, b) + _turns(d, b, a) - np.pi
        if not len(sides := sides[excess > _TIE]):
            return triangles
        now = _apart(sides, twins[sides], len(triangles))
        sides = np.r_[sides[~now], _flip(starts, twins, sides[now])]
        sides = sides[twins[sides] >= 0]
        sides = np.unique(np.minimum(sides, twins[sides]))
    return None


def _turns(at: np.ndarray, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    return np.asarray(np.angle((other - at) * (one - at).conj()))


def _twins(triangles: np.ndarray) -> np.ndarray:
    """For each side, the one that runs back along it, or -1 on the outline."""
    starts, ends = triangles.ravel(), triangles[:, _NEXT].ravel()
    keys = np.minimum(starts, ends) << 32 | np.maximum(starts, ends)
    order = np.argsort(keys)
    paired = np.flatnonzero(np.diff(keys[order]) == 0)
    twins = np.full(len(keys), -1)
    twins[order[paired]], twins[order[paired + 1]] = order[paired + 1], order[paired]
    return twins


def _after(sides: np.ndarray, steps: int) -> np.ndarray:
    return np.asarray(sides - sides % 3 + (sides + steps) % 3)


def _quad(sides: np.ndarray, twins: np.ndarray) -> list[np.ndarray]:
    """The sides that start at an edge's two ends, and at the corners to its left and right."""
    return [sides, twins, _after(sides, 2), _after(twins, 2)]


def _apart(sides: np.ndarray, twins: np.ndarray, count: int) -> np.ndarray:
    """A choice of edges of which no two share a triangle. In order, a fan would yield only one."""
    ranks = np.random.default_rng(0).permutation(len(sides))
    best = np.full(count, -1)
    np.maximum.at(best, np.r_[sides, twins] // 3, np.r_[ranks, ranks])
    return np.asarray((best[sides // 3] == ranks) & (best[twins // 3] == ranks))


def _flip(starts: np.ndarray, twins: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """Triangles abc and bad become dbc and cad, in place. It returns the sides around them."""
    ab, ba, ca, db = _quad(sides, twins[sides])
    starts[ab], starts[ba] = starts[db], starts[ca]
    old, new = np.r_[db, ca], np.r_[ab, ba]
    moved = np.r_[np.arange(len(twins)), -1]
    moved[old] = new
    beyond = moved[twins[old]]
    twins[new] = beyond
    twins[beyond[beyond >= 0]] = new[beyond >= 0]
    twins[ca], twins[db] = db, ca
    return np.concatenate([new, _after(new, 1)])
