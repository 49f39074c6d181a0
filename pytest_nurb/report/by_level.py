"""One row's results at each level of its task."""

from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

from pytest_nurb.report.half_pass import HalfPass
from pytest_nurb.report.standing import Standing


@dataclass(frozen=True, eq=False)
class ByLevel:
    whole: Standing
    """With every level that it ran, and not only those that it is ranked on."""

    @cached_property
    def rows(self) -> dict[int, Standing]:
        [task] = self.whole.revisions
        levels = sorted({each.level or 0 for each in (*self.whole.trials, *self.whole.errors)})
        return {level: replace(self.whole.at({task: [level]}), rank=None) for level in levels}

    @cached_property
    def half_pass(self) -> HalfPass | None:
        passes = {
            level: [fmean(trial.passed for trial in trials) for trials in row.cells.values()]
            for level, row in self.rows.items()
            if level and row.trials
        }
        return HalfPass.of(passes) if passes else None
