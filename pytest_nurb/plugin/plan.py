"""`--plan`: saying what would run, in place of running it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import pytest

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.plugin.settings import Settings, as_usage_error
from pytest_nurb.report.forecast import Forecaster
from pytest_nurb.report.plan import AgentPlan, Step, describe_agent, describe_sweep, describe_total
from pytest_nurb.report.task_level import TaskLevel
from pytest_nurb.runs.reader import read_run
from pytest_nurb.trial.agents import AgentRun, Job, trials_of
from pytest_nurb.trial.preflight import check_agent
from pytest_nurb.trial.run_setup import RunSetup, Trial
from pytest_nurb.trial.spend import stored_spend


class Plan:
    def __init__(self, config: pytest.Config, runs: Sequence[AgentRun], settings: Settings) -> None:
        self.config, self.runs, self.settings = config, runs, settings
        self.sections: dict[str, list[str]] = {}

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        jobs, settings = list(map(Job.of, session.items)), self.settings
        plans, spent, readiness = [], 0.0, []
        with as_usage_error():
            for run in self.runs:
                if (trials := trials_of(run, jobs)) or run.alone:
                    plans.append(plan := self._plan(run, trials))
                    spent += stored_spend(run.setup, trials).at_worst
                    readiness = self._readiness(run.setup, plan)
                    self.sections[run.label] += readiness * (not run.alone)
        left = None if settings.max_cost is None else max(0, settings.max_cost - spent)
        whole = not self.config.option.nurb_round_of_a_race
        total = describe_total(plans, settings.workers, settings.timeout_s, left, whole)
        if len(self.runs) == 1:
            self.sections[self.runs[0].label] += [*total, *readiness]
        else:
            self.sections["all agents"] = [*describe_sweep(plans), *total]
        return True

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        for title, lines in self.sections.items():
            terminalreporter.section(f"nurb plan: {title}")
            for line in lines:
                terminalreporter.line(line)

    def _plan(self, run: AgentRun, trials: Sequence[Trial]) -> AgentPlan:
        """It begins the agent's section."""
        setup = run.setup
        chosen = {trial: _step(setup, trial) for trial in trials}
        steps: dict[TaskLevel, Counter[Step]] = defaultdict(Counter)
        for trial, step in chosen.items():
            steps[TaskLevel.of(trial.key)][step] += 1
        earlier = read_run(setup.folder.path, brief=True).rows
        plan = AgentPlan(run.label, steps, Forecaster(setup.harness, earlier, setup.timeout_s))
        verbose = self.config.get_verbosity() > 0
        listed = [f"{step:<6}{trial}" for trial, step in chosen.items() if verbose]
        self.sections[run.label] = [*listed, *describe_agent(plan)]
        return plan

    def _readiness(self, setup: RunSetup, plan: AgentPlan) -> list[str]:
        if self.settings.all_remote:
            return ["The workers were not asked. Each is checked when the run starts."]
        if not plan.sessions or setup.harness.free:
            return []
        try:
            version = setup.harness.version()
            notices = check_agent(setup, setup.variant.runtime())
        except (BadInput, MeasurementFailed) as error:
            return [f"Not ready: {error}"]
        return [*notices, f"Ready: {setup.harness.name} {version}"]


def _step(setup: RunSetup, trial: Trial) -> Step:
    if not setup.stored_session(trial):
        return "run"
    return "done" if setup.stored_row(trial) else "grade"
