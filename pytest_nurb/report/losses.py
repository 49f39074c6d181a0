"""Where the points of a trial went, and which of those losses account for a gap."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import fsum
from typing import NamedTuple

from pytest_nurb.grading.grade import STAGE_WEIGHTS
from pytest_nurb.report.intervals import Cell, Design
from pytest_nurb.report.trials import Trial

UNNAMED_CHECKS = (
    "Rows from another tool list no checks. `pytest-nurb import` grades their parts and names them."
)
_TOO_SMALL = 0.0005
_WHOLE_STAGES = {
    "flagged": "flagged for finding an answer",
    "gate": "the part did not build as one solid",
    "flex": "wrong at other sizes",
}
_GATE_REASONS = {
    "capped": "no usable part at the time cap",
    "no_part": "no part was written",
    "not_one_solid": "the part was not one valid solid",
}


class Fault(NamedTuple):
    stage: str
    """Or `flagged`, or `unknown`."""
    check: str = ""
    """Empty where a row lists no checks, and for flex, whose probes differ by seed.
    For a task with levels, a kind of check."""


@dataclass(frozen=True)
class Cause:
    stage: str
    check: str
    points: float
    """Of the score: what the one row lost to it, less what the other did."""
    tasks: list[str]
    """Those on which it cost more, the dearest first."""
    trial: Trial
    """The one that it cost most."""

    @property
    def words(self) -> str:
        if self.stage == "gate" and self.check:
            return _GATE_REASONS.get(
                self.check, f"the build failed: {self.check.replace('_', ' ')}"
            )
        return self.check or _WHOLE_STAGES.get(self.stage, "not listed")

    @property
    def example(self) -> str:
        """What the check is called in `trial`."""
        names = (each.name for each in self.trial.failed_checks if each.stage == self.stage)
        return next((name for name in names if self.trial.kind_of(name) == self.check), self.check)

    @property
    def is_unnamed(self) -> bool:
        return not self.check and self.stage in ("printability", "dimension", "unknown")


@dataclass
class _Tally:
    by_task: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    worst: dict[str, tuple[float, Trial]] = field(default_factory=dict)


def causes(
    behind: Mapping[Cell, Sequence[Trial]], ahead: Mapping[Cell, Sequence[Trial]] = {}
) -> list[Cause]:
    """What cost `behind` more than `ahead`, or than a perfect score. The dearest comes first."""
    tallies: dict[Fault, _Tally] = defaultdict(_Tally)
    for weight, trial in _weighted(behind):
        for fault, points in _losses(trial):
            tally = tallies[fault]
            tally.by_task[trial.task] += weight * points
            if points > tally.worst.get(trial.task, (0, trial))[0]:
                tally.worst[trial.task] = points, trial
    for weight, trial in _weighted(ahead):
        for fault, points in _losses(trial):
            tallies[fault].by_task[trial.task] -= weight * points
    found = []
    for fault, tally in tallies.items():
        if (points := fsum(tally.by_task.values())) >= _TOO_SMALL:
            dearer = sorted((-lost, task) for task, lost in tally.by_task.items() if lost > 1e-9)
            tasks = [task for _, task in dearer]
            found.append(Cause(*fault, round(points, 9), tasks, tally.worst[tasks[0]][1]))
    return sorted(found, key=lambda cause: (-cause.points, cause.stage, cause.check))


def _weighted(cells: Mapping[Cell, Sequence[Trial]]) -> Iterator[tuple[float, Trial]]:
    """Those that lost anything, each with its weight in the score."""
    for cell, weight in Design.of(cells).weights.items():
        yield from ((weight / len(cells[cell]), each) for each in cells[cell] if each.score < 1)


def _losses(trial: Trial) -> list[tuple[Fault, float]]:
    """They add up to what its score lacks."""
    if trial.flagged:
        return [(Fault("flagged"), 1)]
    if not trial.built:
        return [(Fault("gate", "capped" if trial.censored else trial.gate_reason), 1 - trial.score)]
    lost: dict[Fault, float] = defaultdict(float)
    for (stage, weight), value in zip(STAGE_WEIGHTS.items(), trial.stages, strict=True):
        if value is None or value == 1:
            continue
        failed = [each for each in trial.failed_checks if each.stage == stage]
        for check in failed:
            share = check.weight / sum(each.weight for each in failed)
            lost[Fault(stage, trial.kind_of(check.name))] += weight * (1 - value) * share
        if not failed:
            lost[Fault(stage)] += weight * (1 - value)
    if not lost:
        return [(Fault("unknown"), 1 - trial.score)]
    # Stages are stored rounded, and another tool may weigh them otherwise.
    scale = (1 - trial.score) / fsum(lost.values())
    return [(fault, points * scale) for fault, points in lost.items()]


def by_stage(found: Sequence[Cause]) -> str:
    """The points of these causes, the dearest stage first."""
    points: dict[str, float] = defaultdict(float)
    for cause in found:
        points[cause.stage] += cause.points
    ordered = sorted(points.items(), key=lambda each: -each[1])
    return ", ".join(f"{stage} {lost:.3f}" for stage, lost in ordered)
