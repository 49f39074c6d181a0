"""Which way to pinch each peg, so that as few sizes as possible have to be known.

A peg between two flats may lie anywhere along them. If the flats of two pegs are square to the
line between them, only their distance matters. Three such lines fix a plate, wherever they lie.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pytest_nurb.geometry import Points

from .size import Peg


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
    """How far the plate can move at a peg, if it can move by 1 along each line."""
    centres = np.array([peg.centre for peg in pegs])
    swing = centres[:, ::-1] * (-1, 1)
    rows = np.array([[*line.along, swing[line.pegs[0]] @ line.along] for line in lines])
    if abs(np.linalg.det(rows)) < 1e-6:
        return np.inf
    moves = np.linalg.solve(rows, np.array(list(itertools.product((-1, 1), repeat=3))).T).T
    return float(np.linalg.norm(moves[:, None, :2] + moves[:, None, 2:] * swing, axis=2).max())


def _choices(pegs: Sequence[Peg]) -> Iterator[list[Line]]:
    near = [index for index, peg in enumerate(pegs) if peg.in_reach]
    far = [index for index, peg in enumerate(pegs) if not peg.in_reach]
    for pairs in itertools.product(_pairings(near), _pairings(far)):
        lines = [_between(pegs, *pair) for pair in itertools.chain(*pairs)]
        paired = {index for line in lines for index in line.pegs}
        single = [index for index in range(len(pegs)) if index not in paired]
        for angles in itertools.product(np.radians(range(0, 180, 15)), repeat=len(single)):
            held = lines + [Line((i,), float(a)) for i, a in zip(single, angles, strict=True)]
            # A square socket pinches its peg both ways, and needs no further size.
            across = [Line((i,), lines[0].angle + np.pi / 2) for i in lines[0].pegs]
            for more in itertools.combinations(across, 3 - len(held)):
                yield [*held, *more]


def _pairings(indices: Sequence[int]) -> Iterator[list[tuple[int, int]]]:
    for pairs in itertools.combinations(itertools.combinations(indices, 2), len(indices) // 2):
        if len({index for pair in pairs for index in pair}) == 2 * len(pairs):
            yield list(pairs)


def _between(pegs: Sequence[Peg], one: int, other: int) -> Line:
    dx, dy = np.subtract(pegs[other].centre, pegs[one].centre)
    return Line((one, other), float(np.arctan2(dy, dx)))
