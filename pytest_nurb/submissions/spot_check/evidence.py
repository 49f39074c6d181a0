"""What spot-checks of one submission have found. Rounds are only ever added."""

import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from pydantic import Field

from pytest_nurb.errors import BadInput
from pytest_nurb.grading.grade import Record
from pytest_nurb.report.tiers import SPOT_CHECK, evidence_folder
from pytest_nurb.runs.finding import ERRORS, RESULTS
from pytest_nurb.runs.rows import Row
from pytest_nurb.runs.store import load, save
from pytest_nurb.submissions.layout import MANIFEST, Lines
from pytest_nurb.submissions.spot_check.match import MARGIN, Judgement, Verdict
from pytest_nurb.submissions.spot_check.subject import Subject
from pytest_nurb.submissions.submission import submit

SCHEMA_VERSION = 1
# Under these names, readers would take the evidence for a run and rank it.
_RUN_FILES = (RESULTS, ERRORS, MANIFEST, "session.json")
_PREFIX = "fresh-"


class SpotCheck(Record):
    schema_version: int = Field(SCHEMA_VERSION, le=SCHEMA_VERSION)
    content: str
    """The digest of the submission that was judged."""
    verdict: Verdict = "inconclusive"
    seeds: list[int] = Field(default_factory=list)
    pending_seed: int | None = None
    """That of a round that was begun. No other is drawn until it is finished."""
    claimed: float | None = None
    found: float | None = None
    margin: float = MARGIN
    match_e_value: float = 1
    difference_e_value: float = 1


@dataclass(frozen=True)
class Evidence:
    subject: Subject
    record: SpotCheck

    @classmethod
    def of(cls, subject: Subject) -> "Evidence":
        file = evidence_folder(subject.folder) / SPOT_CHECK
        try:
            record = load(SpotCheck, file)
        except FileNotFoundError:
            record = SpotCheck(schema_version=SCHEMA_VERSION, content="")
        except ValueError as error:
            raise BadInput(f"{file} is damaged, or from a later release") from error
        evidence = cls(subject, record)
        listed = {evidence._round(seed) for seed in (*record.seeds, record.pending_seed or 0)}
        if unlisted := sorted(set(evidence.folder.glob("round_*")) - listed):
            raise BadInput(f"{file} leaves out {unlisted[0].name}. Every round must count")
        return evidence

    @property
    def folder(self) -> Path:
        return evidence_folder(self.subject.folder)

    def rows(self) -> list[Row]:
        rows: list[Row] = []
        for seed in self.record.seeds:
            lines = Lines.read(Row, self._round(seed) / f"{_PREFIX}{RESULTS}")
            held = sorted((row.key, row.harness, row.model, row.effort) for row in lines)
            if held != [((task, seed, 1), *self.subject.agent) for task in self.subject.tasks]:
                raise BadInput(
                    f"{lines.file} does not hold one trial of the submission's agent on each of "
                    "its tasks. Restore whichever was changed"
                )
            rows += lines
        return rows

    def is_kept(self, seed: int) -> bool:
        return self._round(seed).is_dir()

    def keep(self, seed: int, run: Path) -> None:
        """A finished round, sanitized just as a submission is."""
        with tempfile.TemporaryDirectory(prefix=".draft-", dir=self.folder) as scratch:
            draft = submit(run, Path(scratch))
            for file in [path for name in _RUN_FILES for path in draft.rglob(name)]:
                file.rename(file.with_name(f"{_PREFIX}{file.name}"))
            shutil.move(draft, self._round(seed))

    def conclude(self, judgement: Judgement, found: float) -> None:
        record = self.record
        record.content, record.verdict = self.subject.content, judgement.verdict
        record.claimed, record.found = round(self.subject.claim.mean, 4), round(found, 4)
        record.margin, record.match_e_value = MARGIN, round(judgement.match_e_value, 2)
        record.difference_e_value = round(judgement.difference_e_value, 2)
        self.save()

    def save(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        save(self.record, self.folder / SPOT_CHECK)

    def _round(self, seed: int) -> Path:
        return self.folder / f"round_{seed}"
