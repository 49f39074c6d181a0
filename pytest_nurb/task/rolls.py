"""A quick stream of choices. A generated task takes thousands, too many to hash one by one."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Rolls:
    def __init__(self, seed: int) -> None:
        # Of the module's methods, only this one is promised to stay the same in every Python.
        self.fraction = random.Random(seed).random

    def chance(self, share: float) -> bool:
        return self.fraction() < share

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.fraction()

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.fraction() * len(options))]

    def count(self, least: int, most: int) -> int:
        return least + int(self.fraction() * (most - least + 1))

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())

    def length(self, least: float, most: float, step: float = 0.5) -> float:
        steps = int((most - least) / step + 1e-9)
        return round((least + step * int(self.fraction() * (steps + 1))) * 100) / 100
