"""Which points lie close together, and which things are linked.

scipy has both, but importing it takes as long as measuring several parts.
"""

import itertools

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pytest_nurb.geometry.regions import Points

Indices = NDArray[np.intp]

# Square to no face or edge that anyone would draw.
_SLANT = np.sqrt([0.1871, 0.3413, 0.4716])


def close_pairs(points: Points, distance: float) -> tuple[Indices, Indices]:
    """Each two points that are at most this far apart, the earlier one first."""
    along = points @ _SLANT
    order = np.argsort(along, kind="stable")
    along, ordered = along[order], points[order]
    firsts, pairs = np.arange(len(points)), []
    for step in itertools.count(1):
        firsts = firsts[firsts + step < len(points)]
        firsts = firsts[along[firsts + step] - along[firsts] <= distance]
        near = firsts[((ordered[firsts + step] - ordered[firsts]) ** 2).sum(axis=1) <= distance**2]
        pairs.append(order[[near, near + step]])
        if not len(firsts):
            break
    these, those = np.sort(np.concatenate(pairs, axis=1), axis=0)
    return these, those


def groups(count: int, these: ArrayLike, those: ArrayLike) -> Indices:
    """A label for each of so many items, shared by all that these links join.

    The labels count up from 0, in the order of each group's first item.
    """
    firsts = np.arange(count)
    ends = np.array([these, those], dtype=np.intp)
    while (ends := ends[:, ends[0] != ends[1]]).size:
        np.minimum.at(firsts, ends.max(axis=0), ends.min(axis=0))
        while ((further := firsts[firsts]) != firsts).any():
            firsts = further
        ends = firsts[ends]
    return np.asarray(np.cumsum(firsts == np.arange(count))[firsts] - 1)
