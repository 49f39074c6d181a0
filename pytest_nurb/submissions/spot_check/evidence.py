"""The rounds that spot-checks of one submission have run, and their verdict. None is dropped."""

import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from pydantic import Field

from pytest_nurb.errors import BadInput
from pytest_nurb.grading.grade import Record
from pytest_nurb.report.tiers import SPOT_CHECK, evidence_folder
from pytest_nurb.runs.layout import ERRORS, RESULTS, SESSION, SUBMISSION
from pytest_nurb.runs.reader import read_file
from pytest_nurb.runs.rows import Row
from pytest_nurb.runs.store import load, save
from pytest_nurb.submissions.paid_runs.rounds import round_keys
from pytest_nurb.submissions.spot_check import match
from pytest_nurb.submissions.spot_check.submitted import Submitted
from pytest_nurb.submissions.submission import submit

SCHEMA_VERSION = 1
# Under these names, readers would take the evidence for a run and rank it.
_RUN_FILES = (RESULTS, ERRORS, SUBMISSION, SESSION)
_PREFIX = "fresh-"


class SpotCheck(Record):
    schema_version: int = Field(default=SCHEMA_VERSION, le=SCHEMA_VERSION)
    content: str
    """The digest of the submission that was judged."""
    verdict: match.Verdict = "inconclusive"
    seeds: list[int] = Field(default_factory=list)
    pending_seed: int | None = None
    """That of a round that was begun. No other is drawn until it is finished."""
    claimed: float | None = None
    found: float | None = None
    margin: float = match.MARGIN
    match_e_value: float = 1
    difference_e_value: float = 1


class Evidence:
    def __init__(self, submitted: Submitted) -> None:
        self.submitted, self.folder = submitted, evidence_folder(submitted.folder)
        file = self.folder / SPOT_CHECK
        try:
            self.record = record = load(SpotCheck, file)
        except FileNotFoundError:
            self.record = record = SpotCheck(content="")
        except ValueError as error:
            raise BadInput(f"{file} is damaged, or from a later release") from error
        listed = {self.round(seed) for seed in (*record.seeds, record.pending_seed or 0)}
        if unlisted := sorted(set(self.folder.glob("round_*")) - listed):
            raise BadInput(f"{file} leaves out {unlisted[0].name}. Every round must count")
        self.rows = [row for seed in record.seeds for row in self._rows_of(seed)]

    def round(self, seed: int) -> Path:
        return self.folder / f"round_{seed}"

    def keep(self, seed: int, run: Path) -> None:
        """A finished round, sanitized just as a submission is."""
        with tempfile.TemporaryDirectory(prefix=".draft-", dir=self.folder) as scratch:
            draft = submit(run, Path(scratch))
            for file in [path for name in _RUN_FILES for path in draft.rglob(name)]:
                file.rename(file.with_name(f"{_PREFIX}{file.name}"))
            draft.rename(self.round(seed))

    def count(self, seed: int) -> None:
        """The pending round, once it is kept."""
        self.rows += self._rows_of(seed)
        self.record.seeds.append(seed)
        self.record.pending_seed = None
        self.conclude()

    def conclude(self) -> match.Judgement:
        record, judgement = self.record, self._judge()
        if self.rows:
            record.content, record.verdict = self.submitted.content, judgement.verdict
            record.claimed, record.found = round(self.submitted.claim.mean, 4), round(self.mean, 4)
            record.margin, record.match_e_value = match.MARGIN, round(judgement.match_e_value, 2)
            record.difference_e_value = round(judgement.difference_e_value, 2)
            self.save()
        return judgement

    def save(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        save(self.record, self.folder / SPOT_CHECK)

    @property
    def mean(self) -> float:
        return fmean(row.counted_score for row in self.rows)

    @property
    def other_model(self) -> str | None:
        """An alias such as `opus` moves on to newer models."""
        then = {row.resolved_model for row in self.submitted.rows if row.resolved_model}
        if then and (now := {row.resolved_model for row in self.rows if row.resolved_model} - then):
            alias = self.submitted.rows[0].model
            return f"{alias} was {', '.join(sorted(then))}, and is now {min(now)}"
        return None

    @property
    def is_settled(self) -> bool:
        # Its owner wrote down which model it was, so that cannot excuse a claim that is too high.
        moot = self.other_model and self.submitted.claim.mean - self.mean < match.MARGIN
        return bool(moot) or self._judge().verdict != "inconclusive"

    def rounds_to_a_verdict(self) -> int | None:
        return match.rounds_to_a_verdict(
            self.submitted.claim, [row.counted_score for row in self.rows]
        )

    def _judge(self) -> match.Judgement:
        judgement = match.judge(self.submitted.claim, [row.counted_score for row in self.rows])
        too_high = judgement.verdict == "disputed" and self.submitted.claim.mean > self.mean
        return (
            replace(judgement, verdict="inconclusive")
            if self.other_model and not too_high
            else judgement
        )

    def _rows_of(self, seed: int) -> list[Row]:
        rows = read_file(file := self.round(seed) / f"{_PREFIX}{RESULTS}").rows
        agent = self.submitted.rows[0].choice
        expected = [(key, agent) for key in round_keys(self.submitted.tasks, seed)]
        if sorted((row.key, row.choice) for row in rows) != expected:
            raise BadInput(
                f"{file} does not hold one trial of the submission's agent on each of its tasks. "
                "Restore whichever was changed"
            )
        return rows
