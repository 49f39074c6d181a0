"""The time and cost to expect of sessions that are about to be paid for."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from pytest_nurb.counts import counted
from pytest_nurb.runs.rows import Row

_GUESS_S = 600


@dataclass(frozen=True)
class Forecast:
    earlier: Sequence[Row]
    """Sessions of the same harness, model and effort."""
    workers: int
    timeout_s: float

    def expected(self, sessions: int) -> str:
        each = fmean(row.harness_s for row in self.earlier) if self.earlier else _GUESS_S
        price = f" and ${sessions * fmean(self._costs):.2f}" if self._costs else ""
        time = _roughly(self._batches(sessions) * each)
        return f"{'about' if self.earlier else 'perhaps'} {time}{price}"

    def basis(self, sessions: int) -> str:
        basis = f"That guesses {_GUESS_S // 60} minutes a session, since none is on record"
        if self.earlier:
            basis = f"That goes by {counted(len(self.earlier), 'earlier session')}"
        most = _roughly(self._batches(sessions) * self.timeout_s)
        cost = "" if self._costs else " The cost is unknown."
        return f"{basis}. If every session hits its cap, it takes {most}.{cost}"

    @property
    def _costs(self) -> list[float]:
        return [
            row.usage["total_cost_usd"] for row in self.earlier if "total_cost_usd" in row.usage
        ]

    def _batches(self, sessions: int) -> int:
        return -(-sessions // self.workers)


def _roughly(seconds: float) -> str:
    hours, minutes = divmod(max(1, round(seconds / 60)), 60)
    return " ".join(f"{n} {unit}" for n, unit in ((hours, "h"), (minutes, "min")) if n)
