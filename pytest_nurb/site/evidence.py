"""Joining a stored grade to today's look at its part, without passing one off as the other."""

from dataclasses import dataclass, field

from pytest_nurb.batch.changes import changes
from pytest_nurb.batch.missing_files import check_nothing_lost
from pytest_nurb.grading.grade import CheckResult, Grade
from pytest_nurb.grading.snapshot import own_texts
from pytest_nurb.runs.stored import NotRegradable
from pytest_nurb.site.inspection import Inspection
from pytest_nurb.site.meshes import Faceted
from pytest_nurb.site.trial_page import TrialPage


@dataclass(frozen=True)
class Evidence:
    checks: list[CheckResult] | None
    solids: dict[str, Faceted] = field(default_factory=dict)
    lacking: str = ""
    """Why the part was not built."""
    checks_are_todays: bool = False
    today: Grade | None = None
    differences: list[str] = field(default_factory=list)
    """Between the stored grade and today's."""

    @property
    def failed(self) -> set[str] | None:
        """What is known to have failed in the stored grade."""
        if self.checks is None or (self.checks_are_todays and self.differences):
            return None
        return {column(check) for check in self.checks if not check.passed}


def column(check: CheckResult) -> str:
    """Each seed has other probes, so they share one name."""
    return check.stage if check.stage in ("gate", "flex") else f"{check.stage}.{check.name}"


def evidence(dossier: TrialPage, inspection: Inspection | None, otherwise: str) -> Evidence:
    stored = dossier.checks()
    if stored is None and dossier.row.error and not dossier.trial.built:
        stored = Grade.gated(dossier.row.error).checks
    if inspection is None:
        return Evidence(stored, lacking=dossier.lacking or otherwise)
    if (today := inspection.grade) is None:
        return Evidence(stored, inspection.solids)
    try:
        _check_nothing_lost(dossier, today)
    except NotRegradable as reason:
        return Evidence(stored, lacking=str(reason))
    differences = changes(dossier.row, today)
    checks = today.checks if stored is None else [_witnessed(each, today) for each in stored]
    return Evidence(checks, inspection.solids, "", stored is None, today, differences)


def _check_nothing_lost(dossier: TrialPage, today: Grade) -> None:
    assert dossier.instance
    assert dossier.snapshot
    if today.status == "fail":
        with dossier.snapshot.temporary() as project:
            texts = own_texts(dossier.instance, project)
        check_nothing_lost(dossier.row, today, dossier.instance, texts)


def _witnessed(check: CheckResult, today: Grade) -> CheckResult:
    """Today's witness stands only for a failure of the same check at the same place."""
    same = (c for c in today.failures(check.stage) if (c.name, c.at) == (check.name, check.at))
    found = next(same, None)
    return check.model_copy(update={"witness": found.witness}) if found else check
