"""Seeded choices by the thousand."""

import math
from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from pytest_nurb.geometry import Places, Points, Span
from pytest_nurb.task import Dice

T = TypeVar("T")


class Stream:
    """Unlike a `Generator`'s numbers, PCG64's raw ones never change with numpy's version."""

    def __init__(self, dice: Dice, label: str) -> None:
        self._bits = np.random.PCG64(dice.roll(label))

    def within(self, span: Span, count: int) -> Points:
        return np.asarray(span.low + span.size * (self._bits.random_raw(count) / 2.0**64))

    def one(self, span: Span) -> float:
        return round(float(self.within(span, 1)[0]), 1)

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._bits.random_raw()) % len(options)]

    def among(self, options: int, count: int) -> NDArray[np.intp]:
        return np.asarray(self._bits.random_raw(count) % np.uint64(options), np.intp)

    def around(self, centre: Places | complex, reach: Span, count: int) -> Places:
        angles = self.within(Span(0, math.tau), count)
        return np.asarray(centre + self.within(reach, count) * np.exp(1j * angles))
