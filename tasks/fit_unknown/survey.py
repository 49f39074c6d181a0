"""Where one machine's pegs stand, from its sketch and from distances between them."""

import itertools
from collections.abc import Iterable

import numpy as np
from scipy.optimize import least_squares

from pytest_nurb.geometry import Points

from .size import CALIPER_ERROR, PLACE_BY_EYE

Pair = tuple[int, int]

_READING_WEIGHT = PLACE_BY_EYE / CALIPER_ERROR


class Survey:
    def __init__(self, name: str, sketched: Points, hidden: int | None, diameter: float) -> None:
        self.name, self.hidden, self.diameter = name, hidden, diameter
        self._sketched = sketched
        self._in_reach = [peg for peg in range(len(sketched)) if peg != hidden]
        self._distances: list[tuple[Pair, float]] = []

    def add(self, pair: Pair, distance: float) -> None:
        self._distances.append((pair, distance))

    def centres(self) -> Points:
        def misses(flat: Points) -> Points:
            centres = flat.reshape(-1, 2)
            off = [np.linalg.norm(centres[a] - centres[b]) - d for (a, b), d in self._distances]
            return np.append(flat - self._sketched.ravel(), np.multiply(off, _READING_WEIGHT))

        return np.reshape(least_squares(misses, self._sketched.ravel()).x, (-1, 2))

    def to_read(self, count: int) -> list[Pair]:
        """Pairs in reach, each the one whose distance is then least certain."""
        chosen: list[Pair] = []
        for _ in range(count):
            chosen.append(self._least_certain(itertools.combinations(self._in_reach, 2), chosen))
        return chosen

    def to_gauge(self) -> list[Pair]:
        """The two distances to the hidden peg that are nearest to square."""
        pairs = [(self.hidden, peg) for peg in self._in_reach if self.hidden is not None]

        def squareness(two: tuple[Pair, Pair]) -> float:
            return abs(float(np.linalg.det([self._direction(pair) for pair in two])))

        return list(max(itertools.combinations(pairs, 2), key=squareness, default=()))

    def _least_certain(self, pairs: Iterable[Pair], read: list[Pair]) -> Pair:
        rows = np.reshape([self._slopes(pair) for pair in read], (-1, self._sketched.size))
        doubt = np.linalg.inv(np.eye(self._sketched.size) + _READING_WEIGHT**2 * rows.T @ rows)
        slopes = {pair: self._slopes(pair) for pair in pairs}
        return max(slopes, key=lambda pair: round(float(slopes[pair] @ doubt @ slopes[pair]), 9))

    def _slopes(self, pair: Pair) -> Points:
        """How the pair's distance changes with each coordinate."""
        slopes = np.zeros_like(self._sketched)
        slopes[list(pair)] = np.outer((-1, 1), self._direction(pair))
        return slopes.ravel()

    def _direction(self, pair: Pair) -> Points:
        line = self._sketched[pair[1]] - self._sketched[pair[0]]
        return np.asarray(line / np.linalg.norm(line))
