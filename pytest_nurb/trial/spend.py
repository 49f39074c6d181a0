"""What attempts have cost."""

from collections.abc import Iterable
from dataclasses import dataclass

from pytest_nurb.runs.rows import ErrorRow, Session

_CUT_SHORT = ("killed", "interrupted")


@dataclass
class Spend:
    known: float = 0.0
    dearest: float | None = None
    unknown: int = 0

    @classmethod
    def total(cls, parts: Iterable["Spend"]) -> "Spend":
        spends = list(parts)
        dearest = max((each.dearest for each in spends if each.dearest is not None), default=None)
        return cls(sum(each.known for each in spends), dearest, sum(s.unknown for s in spends))

    def add(self, attempt: Session | ErrorRow) -> None:
        if (cost := attempt.usage.get("total_cost_usd")) is not None:
            self.known += cost
            self.dearest = max(self.dearest or 0, cost)
        elif isinstance(attempt, Session) or attempt.usage or attempt.cause in _CUT_SHORT:
            self.unknown += 1

    @property
    def at_worst(self) -> float:
        return self.known + self.unknown * (self.dearest or 0)

    def __str__(self) -> str:
        if self.dearest is None:
            return "cost unknown" if self.unknown else "nothing spent"
        return f"${self.known:.2f}" + (f" + {self.unknown} of unknown cost" if self.unknown else "")
