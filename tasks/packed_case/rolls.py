"""A quick stream of choices. A plant takes thousands, which is too many to hash one by one."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Rolls:
    def __init__(self, seed: int) -> None:
        # Of the module's methods, only this one is promised to stay the same in every Python.
        self.fraction = random.Random(seed).random

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.fraction() * len(options))]

    def count(self, least: int, most: int) -> int:
        return least + int(self.fraction() * (most - least + 1))

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())
