"""A measured figure, beside its target."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    at_most: float | None = None
    at_least: float | None = None

    @classmethod
    def none_of(cls, name: str, found: Sequence[str]) -> "Figure":
        return cls(": ".join(filter(None, [name, ", ".join(found)])), len(found), at_most=0)

    @property
    def missed(self) -> bool:
        too_much = self.at_most is not None and self.value > self.at_most
        return too_much or (self.at_least is not None and self.value < self.at_least)

    def cells(self) -> list[str]:
        bounds = ("≤", self.at_most), ("≥", self.at_least)
        target = " ".join(f"{sign} {bound}" for sign, bound in bounds if bound is not None)
        value = str(self.value) if isinstance(self.value, int) else f"{self.value:.2f}"
        return [self.name, value, target, "MISSED" * self.missed]
