"""The controller's side of a run: stage lines, results.jsonl, the table and the exit status."""

import os
from collections import Counter
from pathlib import Path
from statistics import fmean

import pytest
from pydantic import BaseModel

from pytest_nurb.grading.grade import Stage
from pytest_nurb.plugin.junit import split_into_stages
from pytest_nurb.reporting.stages import StageOutcome, stage_outcomes
from pytest_nurb.reporting.table import task_table
from pytest_nurb.results.rows import Row
from pytest_nurb.results.store import RunFolder

_COLOURS = {"passed": "green", "failed": "red", "skipped": "yellow"}


class Tidings(BaseModel):
    """What a trial tells the controller. xdist carries it on the report, as a string."""

    row: Row
    reused: bool
    asserted: list[Stage]

    @property
    def outcomes(self) -> list[StageOutcome]:
        return stage_outcomes(self.row, self.asserted)

    def attach(self, report: pytest.TestReport) -> None:
        vars(report)["nurb_tidings"] = self.model_dump_json()

    @classmethod
    def of(cls, report: pytest.TestReport) -> "Tidings | None":
        text = vars(report).get("nurb_tidings")
        return cls.model_validate_json(text) if text else None


class Summary:
    def __init__(self, config: pytest.Config, folder: RunFolder, fail_under: float | None) -> None:
        self.config, self.folder, self.fail_under = config, folder, fail_under
        self.scored: dict[str, Tidings] = {}
        self.errors: set[str] = set()

    @property
    def rows(self) -> list[Row]:
        return [tidings.row for tidings in self.scored.values()]

    @pytest.hookimpl(trylast=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        name = report.nodeid.partition("::")[2]
        if tidings := Tidings.of(report):
            self.scored[name] = tidings
            terminal = self.config.pluginmanager.get_plugin("terminalreporter")
            if terminal and self.config.get_verbosity() > 0:
                for each in tidings.outcomes:
                    line = f"    {each.stage} {each.outcome.upper()}"
                    terminal.write_line(line, **{_COLOURS[each.outcome]: True})
        elif report.failed and name not in self.scored:
            self.errors.add(name)

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if xml := self.config.getoption("xmlpath", None):
            outcomes = {name: tidings.outcomes for name, tidings in self.scored.items()}
            split_into_stages(Path(os.path.expandvars(xml)).expanduser(), outcomes)
        ran_to_the_end = len(self.scored) == session.testscollected
        judged = session.exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
        if self.fail_under is not None and self.scored and ran_to_the_end and judged:
            reached = self._mean() >= self.fail_under
            session.exitstatus = pytest.ExitCode.OK if reached else pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if not self.scored and not self.errors:
            return
        unreadable = self.folder.tidy(self.rows)
        errors = Counter(name.partition("[")[2].partition("-")[0] for name in self.errors)
        terminalreporter.section(f"nurb: {self.folder.path.name}")
        terminalreporter.line(task_table(self.rows, errors))
        terminalreporter.line("")
        for note in self._notes(unreadable):
            terminalreporter.line(note)

    def _mean(self) -> float:
        return round(fmean(row.score for row in self.rows), 6)

    def _notes(self, unreadable: list[int]) -> list[str]:
        notes = [f"Rows: {_short(self.folder.results)}"] if self.scored else []
        if self.errors and self.folder.errors.exists():
            notes.append(f"Errors, which are in no mean: {_short(self.folder.errors)}")
        if reused := sum(tidings.reused for tidings in self.scored.values()):
            notes.append(
                f"{reused} of {len(self.scored)} sessions were finished earlier and did not run "
                "again. Raise --trials for more, or choose another --out to start afresh."
            )
        if unreadable:
            notes.append(
                f"Moved what is not a row (line {', '.join(map(str, unreadable[:10]))} of "
                f"results.jsonl) to {_short(self.folder.unreadable)}"
            )
        if self.fail_under is not None and self.scored:
            reached = "reaches" if self._mean() >= self.fail_under else "is below"
            notes.append(
                f"The mean, {self._mean():.4f}, {reached} --fail-under {self.fail_under:g}"
            )
        return notes


def _short(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
