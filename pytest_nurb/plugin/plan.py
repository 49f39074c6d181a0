"""`--plan`: saying what would run, in place of running it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import pytest

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.plugin.settings import Settings, as_usage_error
from pytest_nurb.report.plan import Step, describe_plan
from pytest_nurb.runs.reader import read_run
from pytest_nurb.trial.agents import AgentRun, Job, trials_of
from pytest_nurb.trial.preflight import check_agent
from pytest_nurb.trial.run_setup import RunSetup, Trial


class Plan:
    def __init__(self, config: pytest.Config, runs: Sequence[AgentRun], settings: Settings) -> None:
        self.config, self.runs, self.settings = config, runs, settings
        self.sections: dict[str, list[str]] = {}

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        jobs = list(map(Job.of, session.items))
        with as_usage_error():
            for run in self.runs:
                if (trials := trials_of(run, jobs)) or run.alone:
                    self.sections[run.label] = self._describe(run.setup, trials)
        return True

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        for title, lines in self.sections.items():
            terminalreporter.section(f"nurb plan: {title}")
            for line in lines:
                terminalreporter.line(line)

    def _describe(self, setup: RunSetup, trials: Sequence[Trial]) -> list[str]:
        chosen = {trial: self._step(setup, trial) for trial in trials}
        steps: dict[str, Counter[Step]] = defaultdict(Counter)
        for trial, step in chosen.items():
            steps[trial.instance.task.name][step] += 1
        earlier = read_run(setup.folder.path).rows
        verbose = self.config.get_verbosity() > 0
        lines = [f"{step:<6}{trial}" for trial, step in chosen.items() if verbose]
        lines.append(describe_plan(steps, earlier, self.settings.workers, setup.timeout_s))
        if self.settings.all_remote:
            lines.append("The workers were not asked. Each is checked when the run starts.")
        elif "run" in chosen.values() and not setup.harness.free:
            try:
                version = setup.harness.version()
                lines += check_agent(setup, setup.variant.runtime())
                lines.append(f"Ready: {setup.harness.name} {version}")
            except (BadInput, MeasurementFailed) as error:
                lines.append(f"Not ready: {error}")
        return lines

    def _step(self, setup: RunSetup, trial: Trial) -> Step:
        if not setup.stored_session(trial):
            return "run"
        return "done" if setup.stored_row(trial) else "grade"
