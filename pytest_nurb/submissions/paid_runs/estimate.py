"""The time and cost to expect of sessions that are about to be paid for, in a few words."""

import math
from dataclasses import dataclass

from pytest_nurb.counts import counted
from pytest_nurb.durations import duration
from pytest_nurb.report.plan import Forecast

_GUESS_S = 600


@dataclass(frozen=True)
class Estimate:
    each: Forecast
    workers: int
    timeout_s: float

    def expected(self, sessions: int) -> str:
        price = "" if self.each.cost is None else f" and ${sessions * self.each.cost:.2f}"
        if self.each.seconds is None:
            return f"perhaps {self._time(sessions, _GUESS_S)}{price}"
        return f"about {self._time(sessions, self.each.seconds)}{price}"

    def basis(self, sessions: int) -> str:
        basis = f"That goes by {counted(self.each.rows, 'earlier session')}"
        if self.each.seconds is None:
            basis = f"That guesses {_GUESS_S // 60} minutes a session, since none is on record"
        most = f"If every session hits its cap, it takes {self._time(sessions, self.timeout_s)}"
        return f"{basis}. {most}." + " The cost is unknown." * (self.each.cost is None)

    def _time(self, sessions: int, each_s: float) -> str:
        return duration(math.ceil(sessions / self.workers) * each_s)
