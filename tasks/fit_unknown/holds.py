"""Which way to pinch each peg, so that as few sizes as possible have to be known.

A peg between two flats may lie anywhere along them. If the flats of two pegs are square to the
line between them, only their distance matters. Three such lines fix a plate, wherever they lie.
Each further line must be placed from those three.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pytest_nurb.geometry import Points

from .size import IN_REACH, Peg


@dataclass(frozen=True)
class Line:
    pegs: tuple[int, ...]
    """One or two, which are pinched along it."""
    angle: float

    @property
    def along(self) -> Points:
        return np.array([np.cos(self.angle), np.sin(self.angle)])


def best_lines(pegs: Sequence[Peg]) -> list[Line]:
    return min(_choices(pegs), key=lambda lines: round(looseness(pegs, lines), 6))


def looseness(pegs: Sequence[Peg], lines: Sequence[Line]) -> float:
    """How far the plate can move at a peg, if it can move by 1 along each of the first three."""
    if abs(np.linalg.det(rows := _rows(pegs, lines[:3]))) < 1e-6:
        return np.inf
    swing = np.array([peg.centre for peg in pegs])[:, ::-1] * (-1, 1)
    moves = np.linalg.solve(rows, np.array(list(itertools.product((-1, 1), repeat=3))).T).T
    return float(np.linalg.norm(moves[:, None, :2] + moves[:, None, 2:] * swing, axis=2).max())


def balancing(pegs: Sequence[Peg], lines: Sequence[Line], line: Line) -> Points:
    """The pushes along the first three lines that balance a push of 1 along another."""
    return np.asarray(-np.linalg.solve(_rows(pegs, lines[:3]).T, _rows(pegs, [line])[0]))


def _rows(pegs: Sequence[Peg], lines: Sequence[Line]) -> Points:
    """The force and the moment of a push along each."""
    swings = (np.array(pegs[line.pegs[0]].centre)[::-1] * (-1, 1) for line in lines)
    return np.array([[*n.along, swing @ n.along] for n, swing in zip(lines, swings, strict=True)])


def _firmest_first(pegs: Sequence[Peg], lines: Sequence[Line]) -> list[Line]:
    threes = itertools.combinations(lines, 3)
    first = max(threes, key=lambda three: round(abs(np.linalg.det(_rows(pegs, three))), 6))
    return [*first, *(line for line in lines if line not in first)]


def _choices(pegs: Sequence[Peg]) -> Iterator[list[Line]]:
    """The two pegs that are in reach make one pair."""
    near = _between(pegs, 0, 1)
    # A square socket pinches its peg both ways, and needs no further size.
    across = [Line((index,), near.angle + np.pi / 2) for index in near.pegs]
    for pairs in _pairings(range(IN_REACH, len(pegs))):
        lines = [near, *(_between(pegs, *pair) for pair in pairs)]
        for more in itertools.combinations(across, max(0, 3 - len(lines))):
            yield _firmest_first(pegs, [*lines, *more])


def _pairings(indices: Sequence[int]) -> Iterator[list[tuple[int, int]]]:
    if not indices:
        yield []
    for partner in indices[1:]:
        for others in _pairings([index for index in indices[1:] if index != partner]):
            yield [(indices[0], partner), *others]


def _between(pegs: Sequence[Peg], one: int, other: int) -> Line:
    dx, dy = np.subtract(pegs[other].centre, pegs[one].centre)
    return Line((one, other), float(np.arctan2(dy, dx)))
