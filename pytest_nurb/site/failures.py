"""Which of a task's checks fail, and in whose trials. No failed trial is left out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from pytest_nurb.grading.grade import STAGES
from pytest_nurb.report.standing import Standing
from pytest_nurb.report.trials import Trial
from pytest_nurb.task import Instance

# For a failed trial that no check accounts for. A stage's name stands for any of its checks.
FLAGGED, PASSES_TODAY, UNEXPLAINED = "flagged", "passes_today", "unexplained"


@dataclass(frozen=True)
class Findings:
    """What the pages about many trials keep of one trial's grade."""

    failed: frozenset[str]
    """The labels of the checks that it is known to fail."""
    by_todays_grader: bool


@dataclass(frozen=True)
class Failure:
    label: str
    sentence: str
    trials: dict[Standing, list[Trial]]

    @property
    def count(self) -> int:
        return sum(map(len, self.trials.values()))


@dataclass(frozen=True)
class Failures:
    found: list[Failure]
    """The most frequent first."""
    never_failed: list[str]
    trials: int
    by_todays_grader: int


def failures(
    instance: Instance | None, rows: Sequence[Standing], findings: Mapping[str, Findings]
) -> Failures:
    # The reference's passes would only thin out the agents' counts.
    telling = [row for row in rows if not row.agent.is_reference or row.avg != 1]
    rows = telling or rows
    failing: dict[str, dict[Standing, list[Trial]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        for trial in row.trials:
            for label in _labels(trial, findings[trial.id]):
                failing[label][row].append(trial)
    checks = instance.task.checks if instance else ()
    sentences = {f"dimension.{c.name}": instance.sentence(c) for c in checks if instance}
    order = {label: place for place, label in enumerate(sentences)}
    found = [Failure(label, sentences.get(label, ""), dict(by)) for label, by in failing.items()]
    found.sort(key=lambda each: (-each.count, order.get(each.label, len(order)), each.label))
    trials = [trial for row in rows for trial in row.trials]
    sure = any(t.built for t in trials) and failing.keys().isdisjoint({"dimension", UNEXPLAINED})
    return Failures(
        found,
        [check.name for check in checks if sure and f"dimension.{check.name}" not in failing],
        len(trials),
        sum(findings[trial.id].by_todays_grader for trial in trials),
    )


def _labels(trial: Trial, findings: Findings) -> Iterator[str]:
    if trial.flagged:
        yield FLAGGED
    elif findings.failed:
        yield from findings.failed
    elif trial.passed:
        return
    elif findings.by_todays_grader:
        yield PASSES_TODAY
    elif not trial.built:
        yield "gate"
    else:
        scores = zip(STAGES[1:], trial.stages, strict=True)
        short: list[str] = [stage for stage, score in scores if score is not None and score < 1]
        yield from short or [UNEXPLAINED]
