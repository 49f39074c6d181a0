"""The controller's side of a run: stage lines, results.jsonl, the table and the exit status."""

import os
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import pytest

from pytest_nurb.plugin.benchmark import Benchmark, TrialReport
from pytest_nurb.plugin.junit import split_into_stages
from pytest_nurb.plugin.side_by_side import side_by_side
from pytest_nurb.report.table import mean_score, task_table
from pytest_nurb.runs.layout import Key
from pytest_nurb.runs.rows import Row
from pytest_nurb.trial.agents import AgentRun, Job, node_id
from pytest_nurb.trial.coordinator import Coordinator, SharedState

_COLOURS = {"passed": "green", "failed": "red", "skipped": "yellow"}


@dataclass
class AgentResults:
    run: AgentRun
    coordinator: Coordinator
    scored: dict[str, TrialReport] = field(default_factory=dict)
    errors: dict[str, Key] = field(default_factory=dict)
    """Each trial that gave no score."""

    @property
    def rows(self) -> list[Row]:
        return [reported.row for reported in self.scored.copy().values()]

    @property
    def mean(self) -> float:
        return round(mean_score(self.rows), 6)

    def notes(self, fail_under: float | None) -> Iterator[str]:
        folder, spend = self.run.setup.folder, self.coordinator.spend
        if self.scored:
            yield f"Rows: {_short(folder.results)}"
        if self.errors and folder.errors.exists():
            yield f"Errors, which are in no mean: {_short(folder.errors)}"
        if spend.dearest is not None:
            yield f"Spent on these trials, failed attempts included: {spend}"
        if retried := sum(bool(row.prior_attempts) for row in self.rows):
            yield f"{retried} of {len(self.scored)} rows came after attempts that failed."
        if reused := sum(reported.reused for reported in self.scored.values()):
            yield (
                f"{reused} of {len(self.scored)} sessions were finished earlier and did not run "
                "again. Add --seeds for more, or choose another --out to start afresh."
            )
        if fail_under is not None and self.scored:
            reached = "reaches" if self.mean >= fail_under else "is below"
            yield f"The mean, {self.mean:.4f}, {reached} --fail-under {fail_under:g}"

    def warnings(self) -> Iterator[str]:
        for row in self.rows:
            if row.fallback_model:
                yield f"{row.key}: {row.harness} fell back to {row.fallback_model}"
            yield from (f"{row.key}: {warning}" for warning in row.warnings or ())
            if row.caveat:
                yield f"{row.key}: {row.caveat}"
            for flag in row.flags or ():
                yield f"{row.key} is flagged {flag.kind}: {flag.evidence}"


class Summary:
    def __init__(self, benchmark: Benchmark, shared: SharedState) -> None:
        self.benchmark, self.config, self.shared = benchmark, benchmark.config, shared
        self.fail_under, self.notices = benchmark.settings.fail_under, benchmark.notices
        self.brief = self.config.getoption("no_summary", False)
        self.not_started = 0
        self.agents = {r: AgentResults(r, shared.coordinators[r.label]) for r in benchmark.runs}

    @property
    def rows(self) -> list[Row]:
        return [row for agent in self.agents.values() for row in agent.rows]

    @property
    def errors(self) -> int:
        return sum(len(agent.errors) for agent in self.agents.values())

    @cached_property
    def _jobs(self) -> dict[str, Job]:
        return {node_id(str(job)): job for job in self.benchmark.jobs}

    @pytest.hookimpl(trylast=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        job, name = self._jobs[report.nodeid], report.nodeid.partition("::")[2]
        agent = self.agents[job.run]
        if reported := TrialReport.of(report):
            agent.scored[name] = reported
            terminal = self.config.pluginmanager.get_plugin("terminalreporter")
            if terminal and self.config.get_verbosity() > 0:
                for each in reported.outcomes:
                    line = f"    {each.stage} {each.outcome.upper()}"
                    terminal.write_line(line, **{_COLOURS[each.outcome]: True})
        elif report.failed and name not in agent.scored:
            agent.errors[name] = job.trial.key
        elif report.skipped:
            self.not_started += 1

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        scored = {name: each for a in self.agents.values() for name, each in a.scored.items()}
        if xml := self.config.getoption("xmlpath", None):
            outcomes = {name: reported.outcomes for name, reported in scored.items()}
            split_into_stages(Path(os.path.expandvars(xml)).expanduser(), outcomes)
        if self.not_started and self.shared.halt and not self.errors:
            session.exitstatus = pytest.ExitCode.INTERRUPTED
        ran_to_the_end = len(scored) == session.testscollected
        judged = session.exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
        if self.fail_under is not None and scored and ran_to_the_end and judged:
            reached = all(a.mean >= self.fail_under for a in self.agents.values() if a.scored)
            session.exitstatus = pytest.ExitCode.OK if reached else pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if not (self.rows or self.errors or self.not_started):
            return
        for agent in self.agents.values():
            if agent.scored or agent.errors or agent.run.alone:
                self._write_agent(terminalreporter, agent)
        if len(self.agents) > 1 and not self.brief:
            self._write_sweep(terminalreporter)
        for notice in dict.fromkeys(self.notices):
            terminalreporter.line(notice, yellow=True)
        if halt := self.shared.halt:
            left = f", with {self.not_started} not started" if self.not_started else ""
            terminalreporter.line(f"Stopped early{left}: {halt}", yellow=True)

    def _write_agent(self, terminal: pytest.TerminalReporter, agent: AgentResults) -> None:
        try:
            moved = agent.run.setup.folder.tidy(agent.rows)
        except OSError as error:
            moved = []
            self.notices.append(f"Could not sort results.jsonl, which is as it was: {error}")
        if self.brief:
            for warning in (*moved, *agent.warnings()):
                terminal.line(agent.coordinator.named(warning), yellow=True)
            return
        terminal.section(f"nurb: {agent.run.label}")
        if agent.scored or agent.errors:
            terminal.line(f"{task_table(agent.rows, agent.errors.values())}\n")
        for note in (*agent.notes(self.fail_under), *moved):
            terminal.line(note)
        for warning in agent.warnings():
            terminal.line(warning, yellow=True)

    def _write_sweep(self, terminal: pytest.TerminalReporter) -> None:
        terminal.section(f"nurb: {len(self.agents)} agents")
        rows = {run.label: agent.rows for run, agent in self.agents.items() if agent.scored}
        if table := side_by_side(rows):
            terminal.line(f"{table}\n")
        if self.shared.spend.dearest is not None:
            terminal.line(f"Spent on all agents, failed attempts included: {self.shared.spend}")
        if len(rows) > 1:
            report = shlex.join(["pytest-nurb", "report", str(_short(self.benchmark.settings.out))])
            terminal.line(f"To see which gaps are real: {report}")


def _short(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
