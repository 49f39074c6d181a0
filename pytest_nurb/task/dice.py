"""Seeded choices that come out the same on every platform and Python."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, TypeVar

from pytest_nurb.task.seeds import Split, split_of

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T")
Number = TypeVar("Number", int, float)
SizeT = TypeVar("SizeT", bound="DataclassInstance")

PUBLIC_SEED = 13


def grid(low: float, high: float, step: float) -> list[float]:
    return [round(low + index * step, 6) for index in range(round((high - low) / step) + 1)]


def vary(public: Number, low: Number, high: Number, step: float = 0.1, gap: float = 0.06) -> Number:
    """A field of a task's size: its value on seed 13, and its range on every other seed.

    A length stays at least `gap` away from its public value. A count may repeat it.
    """
    values: Sequence[float]
    if isinstance(public, int):
        values = range(int(low), int(high) + 1)
    else:
        values = [float(v) for v in grid(low, high, step) if abs(v - public) >= gap - 1e-9]
    return field(default=public, metadata={"values": values})


@dataclass(frozen=True)
class Dice:
    """Each choice depends on its label alone, so adding one never moves another."""

    task: str
    seed: int
    level: int | None = None

    @property
    def split(self) -> Split:
        return split_of(self.seed)

    def choose(self, label: str, options: Sequence[T]) -> T:
        if not options:
            raise ValueError(f"the range of {label} has no value to choose")
        return options[self.roll(label) % len(options)]

    def roll(self, label: str) -> int:
        """A number of 256 bits."""
        level = "" if self.level is None else f"/level {self.level}"
        text = f"{self.task}/{self.seed}{level}/{label}"
        return int.from_bytes(hashlib.sha256(text.encode()).digest())

    def between(self, label: str, low: float, high: float, step: float = 0.1) -> float:
        return self.choose(label, grid(low, high, step))

    def unround(self, label: str, low: float, high: float) -> float:
        """A value that rounding to a half, a whole or a tenth would change."""
        hundredths = range(round(min(low, high) * 100), round(max(low, high) * 100) + 1)
        awkward = [n for n in hundredths if 11 <= n % 50 <= 39 and n % 10]
        return self.choose(label, awkward or [n for n in hundredths if n % 10]) / 100

    def nudge(self, label: str, value: float, reach: float) -> float:
        """An unround value most of the way from `value` to `value + reach`."""
        return self.unround(f"{label}{reach:+}", value + 0.62 * reach, value + 0.98 * reach)

    def size(self, public: SizeT) -> SizeT:
        """`public` with each `vary` field drawn afresh."""
        drawn = {
            each.name: self.choose(each.name, each.metadata["values"])
            for each in fields(public)
            if "values" in each.metadata
        }
        return replace(public, **drawn)
