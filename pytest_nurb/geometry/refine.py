"""Splitting the facets that the kernel left too far from a trimmed spline face."""

from collections.abc import Callable

import numpy as np

from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.space import CHORD, Point

# Halving an edge makes new ones that may stray too. Trimmed spline faces have needed up to 14.
_ROUNDS = 20
_NEXT = [1, 2, 0]


def refine(
    points: Points, uvs: Points, facets: np.ndarray, surface: Callable[[float, float], Point]
) -> tuple[Points, np.ndarray]:
    """Halve each inner edge that strays from the surface. The outline stays, so nothing cracks."""
    first_new = 0
    for _ in range(_ROUNDS):
        keys, uses = np.unique(_keys(facets, facets[:, _NEXT]), return_counts=True)
        # An edge between two older nodes was judged in an earlier round.
        keys = keys[(uses == 2) & (keys & 0xFFFFFFFF >= first_new)]
        if not len(keys):
            break
        low, high = keys >> 32, keys & 0xFFFFFFFF
        halfway = (uvs[low] + uvs[high]) / 2
        onto = np.array([surface(u, v) for u, v in halfway.tolist()])
        along = points[high] - points[low]
        areas = np.linalg.norm(np.cross(onto - points[low], along), axis=1)
        strays = areas > 2 * CHORD * np.linalg.norm(along, axis=1) + 1e-9
        if not strays.any():
            break
        first_new = len(points)
        points, uvs = np.r_[points, onto[strays]], np.r_[uvs, halfway[strays]]
        facets = _split(facets, keys[strays], first_new)
    return points, facets


def _keys(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """A number for each edge, the same from either end."""
    return np.asarray(np.minimum(one, other).astype(np.int64) << 32 | np.maximum(one, other))


def _split(facets: np.ndarray, edges: np.ndarray, first_middle: int) -> np.ndarray:
    """Cut facets in two until none has one of `edges`, whose middles are numbered in order."""
    whole = []
    while len(facets):
        sides = _keys(facets, facets[:, _NEXT])
        index = np.searchsorted(edges, sides).clip(max=len(edges) - 1)
        cut = edges[index] == sides
        whole.append(facets[~cut.any(axis=1)])
        rows = np.flatnonzero(cut.any(axis=1))
        turn = cut[rows].argmax(axis=1)
        a, b, c = (facets[rows, (turn + step) % 3] for step in range(3))
        middle = first_middle + index[rows, turn]
        facets = np.r_[np.c_[a, middle, c], np.c_[middle, b, c]]
    return np.concatenate(whole)
