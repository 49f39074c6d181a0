"""`--plan`: saying what would run, in place of running it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, cast

import pytest

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.plugin.settings import Settings, as_usage_error
from pytest_nurb.report.plan import Step, describe_plan
from pytest_nurb.runs.reader import read_run
from pytest_nurb.trial.preflight import check_agent
from pytest_nurb.trial.run_setup import RunSetup, Trial


class Plan:
    def __init__(self, config: pytest.Config, setup: RunSetup, settings: Settings) -> None:
        self.config, self.setup, self.settings = config, setup, settings
        self.lines: list[str] = []

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        trials = [cast(Any, item).callspec.params["trial"] for item in session.items]
        with as_usage_error():
            self.lines = self._describe(trials)
        return True

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        terminalreporter.section(f"nurb plan: {self.setup.folder.path.name}")
        for line in self.lines:
            terminalreporter.line(line)

    def _describe(self, trials: Sequence[Trial]) -> list[str]:
        setup = self.setup
        chosen = {trial: self._step(trial) for trial in trials}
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

    def _step(self, trial: Trial) -> Step:
        if not self.setup.stored_session(trial):
            return "run"
        return "done" if self.setup.stored_row(trial) else "grade"
