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
    listed: frozenset[str]
    """With those that it passes."""
    by_todays_grader: bool


@dataclass(frozen=True)
class Failure:
    label: str
    """Of a check or, in a task with levels, of a kind of check."""
    sentence: str
    trials: dict[Standing, list[Trial]]
    among: dict[Standing, int]
    """How many trials of each row could have failed it."""
    findings: Mapping[str, Findings]

    def example(self, row: Standing) -> str:
        """Its label in the first of that row's trials."""
        trial = self.trials[row][0]
        alike = (
            each for each in self.findings[trial.id].failed if _kind(trial, each) == self.label
        )
        return min(alike, default=self.label)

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
            for label in {_kind(trial, each) for each in _labels(trial, findings[trial.id])}:
                failing[label][row].append(trial)
    # One instance of a generated task says nothing of another's checks.
    checks = instance.task.checks if instance and not instance.drawn else ()
    sentences = {f"dimension.{c.name}": instance.sentence(c) for c in checks if instance}
    order = {label: place for place, label in enumerate(sentences)}
    found = [
        Failure(label, sentences.get(label, ""), dict(by), _among(label, rows, findings), findings)
        for label, by in failing.items()
    ]
    found.sort(key=lambda each: (-each.count, order.get(each.label, len(order)), each.label))
    trials = [trial for row in rows for trial in row.trials]
    sure = any(t.built for t in trials) and failing.keys().isdisjoint({"dimension", UNEXPLAINED})
    failed = {*failing}.union(*(findings[t.id].failed for t in trials if t.level))
    return Failures(
        found,
        [check.name for check in checks if sure and f"dimension.{check.name}" not in failed],
        len(trials),
        sum(findings[trial.id].by_todays_grader for trial in trials),
    )


def _kind(trial: Trial, label: str) -> str:
    return trial.kind_of(label) if label.startswith("dimension.") else label


def _among(
    label: str, rows: Sequence[Standing], findings: Mapping[str, Findings]
) -> dict[Standing, int]:
    def has_it(trial: Trial) -> bool:
        if not (trial.level and label.startswith("dimension.")):
            return True
        return any(trial.kind_of(each) == label for each in findings[trial.id].listed)

    return {row: sum(map(has_it, row.trials)) for row in rows}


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
