"""The submission under check: what it claims, and how to run it again."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.harness._base import Harness
from pytest_nurb.report.tiers import content_digest
from pytest_nurb.runs.finding import ERRORS, RESULTS
from pytest_nurb.runs.revisions import session_revisions
from pytest_nurb.runs.rows import ErrorRow, Row
from pytest_nurb.runs.stored import known_tasks
from pytest_nurb.submissions.completeness import gaps
from pytest_nurb.submissions.launch import harness_for
from pytest_nurb.submissions.layout import MANIFEST, Lines
from pytest_nurb.submissions.spot_check.match import Claim
from pytest_nurb.submissions.validation import validate
from pytest_nurb.trial.workspace import prompt


@dataclass(frozen=True)
class Subject:
    folder: Path
    rows: Sequence[Row]
    content: str
    """Its digest when the rows were read: it may be edited during a long check."""

    @classmethod
    def read(cls, folder: Path) -> "Subject":
        if not (folder / MANIFEST).is_file():
            raise BadInput(f"{folder} is no submission: it has no {MANIFEST}")
        rows, errors = Lines.read(Row, folder / RESULTS), Lines.read(ErrorRow, folder / ERRORS)
        faults = [*map(str, rows.unreadable), *map(str, gaps(folder, rows, errors))]
        faults += [f"it has a score of {row.score}" for row in rows if not 0 <= row.score <= 1]
        if faults or not rows.records:
            fault = faults[0] if faults else "it has no row"
            raise BadInput(f"{folder} is not valid: {fault}. Run `pytest-nurb validate` on it")
        return cls(folder, list(rows), content_digest(folder))

    @property
    def agent(self) -> tuple[str, str, str]:
        return self.rows[0].harness, self.rows[0].model, self.rows[0].effort

    @property
    def tasks(self) -> list[str]:
        return sorted({row.task for row in self.rows})

    @property
    def timeout_s(self) -> float:
        return max(row.timeout_s for row in self.rows)

    @cached_property
    def claim(self) -> Claim:
        scores: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
        for row in self.rows:
            scores[row.task][row.seed].append(row.score)
        return Claim.of(scores)

    def require_valid(self, unconfined: bool) -> None:
        """That also shows that today's grader gives the scores that it claims."""
        checked = validate([self.folder], any_harness=True, unconfined=unconfined)
        if not checked.valid:
            faults = "".join(f"\n  {each}" for each in [*checked.findings, *checked.errors][:10])
            raise BadInput(f"only a valid submission can be spot-checked:{faults}")

    def harness(self, command: str | None) -> Harness:
        """Raises `BadInput` unless today's run would measure the same thing."""
        name, model, effort = self.agent
        if name == "command" and not command:
            raise BadInput("a submission does not hold its agent's command. Give --agent-command")
        harness, tasks = harness_for(name, model, effort, command), known_tasks([])
        for row in self.rows:
            # By name only: a stranger's row must not choose a task.py for us to run.
            if row.task not in tasks:
                raise BadInput(f"the submission's task {row.task!r} is not installed")
            instance = tasks[row.task].instance(row.seed)
            if row.session_revision not in session_revisions(instance, harness, prompt(instance)):
                raise BadInput(
                    f"on {row.task}, its agent had another instruction, skill, nurb, adapter or "
                    "command than a rerun would. Use the release that made it"
                )
        return harness
