"""What attempts have cost."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pytest_nurb.harness.core.base import Harness
from pytest_nurb.harness.core.trace import Trace
from pytest_nurb.runs.rows import ErrorRow, Session
from pytest_nurb.trial.run_setup import RunSetup, Trial

_CUT_SHORT = ("killed", "interrupted")


def priced(attempt: Session | ErrorRow, harness: Harness) -> Session | ErrorRow:
    """For a budget, one that an earlier run could not price counts at this run's --price."""
    if "total_cost_usd" in attempt.usage or not attempt.usage:
        return attempt
    harness.account(trace := Trace(usage=dict(attempt.usage)))
    return attempt.model_copy(update={"usage": trace.usage, "cost_basis": trace.cost_basis})


@dataclass
class Spend:
    known: float = 0.0
    dearest: float | None = None
    unknown: int = 0
    estimated: bool = False
    """Whether any of it goes by list prices."""

    @classmethod
    def total(cls, parts: Iterable["Spend"]) -> "Spend":
        spends = list(parts)
        dearest = max((each.dearest for each in spends if each.dearest is not None), default=None)
        known, unknown = sum(s.known for s in spends), sum(s.unknown for s in spends)
        return cls(known, dearest, unknown, any(each.estimated for each in spends))

    def add(self, attempt: Session | ErrorRow) -> None:
        if (cost := attempt.usage.get("total_cost_usd")) is not None:
            self.known += cost
            self.estimated |= attempt.cost_basis == "estimate"
            self.dearest = max(self.dearest or 0, cost)
        elif isinstance(attempt, Session) or attempt.usage or attempt.cause in _CUT_SHORT:
            self.unknown += 1

    @property
    def at_worst(self) -> float:
        return self.known + self.unknown * (self.dearest or 0)

    def __str__(self) -> str:
        if self.dearest is None:
            return "cost unknown" if self.unknown else "nothing spent"
        known = f"${self.known:.2f}" + " (estimated from list prices)" * self.estimated
        return known + f" + {self.unknown} of unknown cost" * bool(self.unknown)


def stored_spend(setup: RunSetup, trials: Sequence[Trial]) -> Spend:
    """What these trials have cost so far, failed attempts included."""
    sessions = filter(None, map(setup.stored_session, trials))
    attempts: list[Session | ErrorRow] = [*sessions, *setup.failed_sessions(trials)]
    spend = Spend()
    for attempt in attempts:
        spend.add(priced(attempt, setup.harness))
    return spend
