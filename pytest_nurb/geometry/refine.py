"""Splitting the facets that the kernel left too far from a trimmed spline face."""

from collections.abc import Callable

import numpy as np

from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.space import STRAY

# Halving an edge makes new ones that may stray too. Trimmed spline faces have needed up to 14.
_ROUNDS = 20
_LONG = 0.7
_NEXT = [1, 2, 0]
_NONE = -1


def refine(
    points: Points,
    uvs: Points,
    facets: np.ndarray,
    surface: Callable[[Points], Points],
    stray: float = STRAY,
) -> tuple[Points, np.ndarray]:
    """Halve each inner edge that strays from the surface. The outline stays, so nothing cracks."""
    settled, first_new = [], 0
    for _ in range(_ROUNDS):
        sides = _keys(facets, facets[:, _NEXT])
        keys, edge_of, uses = np.unique(sides.ravel(), return_inverse=True, return_counts=True)
        # An edge between two older nodes was judged in an earlier round.
        judged = np.flatnonzero((uses == 2) & (keys & 0xFFFFFFFF >= first_new))
        if not len(judged):
            break
        low, high = keys[judged] >> 32, keys[judged] & 0xFFFFFFFF
        halfway = (uvs[low] + uvs[high]) / 2
        onto, along = surface(halfway), points[high] - points[low]
        strays = _further(onto - points[low], along, stray)
        # A long edge may cross an S-bend, whose middle lies on it. So a quarter is tried too.
        long = np.flatnonzero(~strays & (np.linalg.norm(along, axis=1) > _LONG))
        aside = surface((uvs[low[long]] + halfway[long]) / 2)
        strays[long] = _further(aside - points[low[long]], along[long], stray)
        if not strays.any():
            break
        first_new = len(points)
        points, uvs = np.r_[points, onto[strays]], np.r_[uvs, halfway[strays]]
        middle_of = np.full(len(keys), _NONE)
        middle_of[judged[strays]] = np.arange(first_new, len(points))
        middles = middle_of[edge_of].reshape(-1, 3)
        cut = (middles != _NONE).any(axis=1)
        settled.append(facets[~cut])
        facets = _split(points, facets[cut], middles[cut])
    return points, np.concatenate([*settled, facets])


def _further(spots: Points, along: Points, stray: float) -> np.ndarray:
    """Which spots are more than `stray` from the lines through the origin in these directions."""
    areas = np.linalg.norm(np.cross(spots, along), axis=1)
    return np.asarray(areas > stray * np.linalg.norm(along, axis=1) + 1e-9)


def _keys(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """A number for each edge, the same from either end."""
    return np.asarray(np.minimum(one, other).astype(np.int64) << 32 | np.maximum(one, other))


def _split(points: Points, facets: np.ndarray, middles: np.ndarray) -> np.ndarray:
    """Cut facets in two at the middles of their sides, until none is left."""
    whole = []
    while len(facets):
        # The longest side first. Any other order leaves long slivers, which stray in their turn.
        sides = points[facets[:, _NEXT]] - points[facets]
        turn = np.where(middles == _NONE, -1, np.einsum("ijk,ijk->ij", sides, sides)).argmax(axis=1)
        order = (turn[:, None] + np.arange(3)) % 3
        a, b, c = np.take_along_axis(facets, order, axis=1).T
        ab, bc, ca = np.take_along_axis(middles, order, axis=1).T
        none = np.full_like(a, _NONE)
        facets = np.r_[np.c_[a, ab, c], np.c_[ab, b, c]]
        middles = np.r_[np.c_[none, none, ca], np.c_[none, bc, none]]
        cut = np.r_[ca, bc] != _NONE
        whole.append(facets[~cut])
        facets, middles = facets[cut], middles[cut]
    return np.concatenate(whole)
