"""The time and cost to expect of sessions that are about to be paid for, in a few words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pytest_nurb.counts import counted
from pytest_nurb.durations import duration
from pytest_nurb.report.forecast import NOTHING, Forecaster, credit
from pytest_nurb.report.task_level import TaskLevel


@dataclass(frozen=True)
class Estimate:
    forecaster: Forecaster
    tasks: Sequence[TaskLevel]
    workers: int

    def expected(self, sessions: int) -> str:
        """They are taken to be spread evenly over the tasks and their levels."""
        forecasts, each = [self.forecaster.of(*task) for task in self.tasks], 1 / len(self.tasks)
        time = sum((forecast.seconds for forecast in forecasts), NOTHING) * each
        cost = sum((forecast.cost for forecast in forecasts), NOTHING) * each
        return f"about {(time * self._turns(sessions)).duration} and {(cost * sessions).dollars}"

    def basis(self, sessions: int) -> str:
        forecaster, names = self.forecaster, list(dict.fromkeys(each.task for each in self.tasks))
        own = f"That goes by {counted(forecaster.rows, 'earlier session')}."
        most = duration(self._turns(sessions) * forecaster.timeout_s)
        said = [own] * bool(forecaster.rows) + list(forecaster.remarks(names))
        said.append(f"If every session hits its cap, it takes {most}.")
        return " ".join(said + [credit()] * forecaster.uses_published(names))

    def _turns(self, sessions: int) -> int:
        return math.ceil(sessions / self.workers)
