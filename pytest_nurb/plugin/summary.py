"""The controller's side of a run: stage lines, results.jsonl, the table and the exit status."""

import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import pytest

from pytest_nurb.plugin.benchmark import Benchmark, TrialReport
from pytest_nurb.plugin.junit import split_into_stages
from pytest_nurb.report.table import task_table
from pytest_nurb.runs.rows import Row
from pytest_nurb.trial.coordinator import Coordinator

_COLOURS = {"passed": "green", "failed": "red", "skipped": "yellow"}


class Summary:
    def __init__(self, benchmark: Benchmark, coordinator: Coordinator) -> None:
        self.config, self.folder = benchmark.config, benchmark.setup.folder
        self.fail_under, self.notices = benchmark.settings.fail_under, benchmark.notices
        self.coordinator = coordinator
        self.not_started = 0
        self.scored: dict[str, TrialReport] = {}
        self.errors: set[str] = set()

    @property
    def rows(self) -> list[Row]:
        return [reported.row for reported in self.scored.copy().values()]

    @pytest.hookimpl(trylast=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        name = report.nodeid.partition("::")[2]
        if reported := TrialReport.of(report):
            self.scored[name] = reported
            terminal = self.config.pluginmanager.get_plugin("terminalreporter")
            if terminal and self.config.get_verbosity() > 0:
                for each in reported.outcomes:
                    line = f"    {each.stage} {each.outcome.upper()}"
                    terminal.write_line(line, **{_COLOURS[each.outcome]: True})
        elif report.failed and name not in self.scored:
            self.errors.add(name)
        elif report.skipped:
            self.not_started += 1

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if xml := self.config.getoption("xmlpath", None):
            outcomes = {name: reported.outcomes for name, reported in self.scored.items()}
            split_into_stages(Path(os.path.expandvars(xml)).expanduser(), outcomes)
        if self.not_started and self.coordinator.halt and not self.errors:
            session.exitstatus = pytest.ExitCode.INTERRUPTED
        ran_to_the_end = len(self.scored) == session.testscollected
        judged = session.exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
        if self.fail_under is not None and self.scored and ran_to_the_end and judged:
            reached = self._mean() >= self.fail_under
            session.exitstatus = pytest.ExitCode.OK if reached else pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if not (self.scored or self.errors or self.not_started):
            return
        try:
            moved = self.folder.tidy(self.rows)
        except OSError as error:
            moved = []
            self.notices.append(f"Could not sort results.jsonl, which is as it was: {error}")
        errors = Counter(name.partition("[")[2].partition("-")[0] for name in self.errors)
        terminalreporter.section(f"nurb: {self.folder.path.name}")
        if self.scored or self.errors:
            terminalreporter.line(f"{task_table(self.rows, errors)}\n")
        for note in (*self._notes(), *moved):
            terminalreporter.line(note)
        for warning in (*self.notices, *self._warnings()):
            terminalreporter.line(warning, yellow=True)

    def _mean(self) -> float:
        return round(fmean(row.score for row in self.rows), 6)

    def _notes(self) -> Iterator[str]:
        if self.scored:
            yield f"Rows: {_short(self.folder.results)}"
        if self.errors and self.folder.errors.exists():
            yield f"Errors, which are in no mean: {_short(self.folder.errors)}"
        if self.coordinator.spend.dearest is not None:
            yield f"Spent on these trials, failed attempts included: {self.coordinator.spend}"
        if retried := sum(bool(row.prior_attempts) for row in self.rows):
            yield f"{retried} of {len(self.scored)} rows came after attempts that failed."
        if reused := sum(reported.reused for reported in self.scored.values()):
            yield (
                f"{reused} of {len(self.scored)} sessions were finished earlier and did not run "
                "again. Raise --trials for more, or choose another --out to start afresh."
            )
        if self.fail_under is not None and self.scored:
            reached = "reaches" if self._mean() >= self.fail_under else "is below"
            yield f"The mean, {self._mean():.4f}, {reached} --fail-under {self.fail_under:g}"

    def _warnings(self) -> Iterator[str]:
        for row in self.rows:
            if row.fallback_model:
                yield f"{row.key}: {row.harness} fell back to {row.fallback_model}"
            for flag in row.flags or ():
                yield f"{row.key} is flagged {flag.kind}: {flag.evidence}"
        if halt := self.coordinator.halt:
            left = f", with {self.not_started} not started" if self.not_started else ""
            yield f"Stopped early{left}: {halt}"


def _short(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
