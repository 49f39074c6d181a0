"""Collecting trials in place of tests."""

from collections.abc import Callable, Generator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest
from pydantic import BaseModel

from pytest_nurb.errors import BadInput
from pytest_nurb.grading.grade import STAGES, Stage
from pytest_nurb.grading.stages import StageOutcome, stage_outcomes
from pytest_nurb.plugin.selection import chosen_stages
from pytest_nurb.plugin.settings import AGENTS, Settings, as_usage_error
from pytest_nurb.runs.rows import Row
from pytest_nurb.task import Task
from pytest_nurb.task.selection import select_instances
from pytest_nurb.trial.agents import MODULE_ID, AgentRun, Job, node_id, trials_of
from pytest_nurb.trial.run_setup import Trial
from pytest_nurb.trial.runner import Result

BENCHMARK = pytest.StashKey["Benchmark"]()
LAST_FAILED = "nurb_last_failed"
RUN_TRIAL = pytest.StashKey[Callable[[Job], Result]]()
RESULT = pytest.StashKey[Result]()


def asserted_stages(item: pytest.Item) -> list[Stage]:
    return [stage for stage in STAGES if item.get_closest_marker(stage)]


class TrialReport(BaseModel):
    """What a trial tells the controller. xdist carries it on the report, as a string."""

    row: Row
    reused: bool
    asserted: list[Stage]

    @property
    def outcomes(self) -> list[StageOutcome]:
        return stage_outcomes(self.row, self.asserted)

    def attach(self, report: pytest.TestReport) -> None:
        vars(report)["nurb_trial"] = self.model_dump_json()

    @classmethod
    def of(cls, report: pytest.TestReport) -> "TrialReport | None":
        text = vars(report).get("nurb_trial")
        return cls.model_validate_json(text) if text else None


class Benchmark:
    def __init__(self, config: pytest.Config, settings: Settings, runs: list[AgentRun]) -> None:
        self.config, self.settings, self.runs = config, settings, runs
        self.notices = list(settings.notices)
        self.only_failed = config.getoption("lf", False)
        self.selection: list[Job] = []
        """Once they are collected, the trials of all shards together."""
        self.share: list[Job] = []

    @cached_property
    def jobs(self) -> list[Job]:
        """Round by round, and all agents in turn, so that a run cut short is even and paired."""
        settings = self.settings
        selected = list(select_instances(settings.tasks, settings.seeds, settings.levels))
        trials = [Trial(each, n + 1) for n in range(settings.trials) for each in selected]
        jobs = [Job(run, trial) for trial in trials for run in self.runs]
        if not settings.node_ids:
            return jobs
        by_id = {node_id(str(job)): job for job in jobs}
        if unknown := [each for each in settings.node_ids if each not in by_id]:
            options = "--task, --seeds, --levels" if settings.levels else "--task, --seeds"
            raise BadInput(f"no trial {unknown[0]}. Give the {options} and --trials it had")
        return [by_id[each] for each in dict.fromkeys(settings.node_ids)]

    @cached_property
    def last_failed(self) -> set[str]:
        """As the run began: a worker that replaces another must collect the very same trials."""
        if hasattr(self.config, "workerinput"):
            return set(self.config.workerinput[LAST_FAILED])
        return {str(job) for job in self.jobs if job.run.setup.needs_another_look(job.trial)}

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput[LAST_FAILED] = sorted(self.last_failed) if self.only_failed else []
        node.workerinput[AGENTS] = [agent.model_dump_json() for agent in self.settings.agents]

    def marks(self, task: Task[Any]) -> list[pytest.MarkDecorator]:
        names = {task.kind, task.suite}
        stages = chosen_stages(self.config.getoption("markexpr"), names) or STAGES
        marks = [getattr(pytest.mark, name) for name in (*sorted(names), *stages)]
        # The agent and the grader have limits of their own, which stand still in a frozen run.
        return [*marks, pytest.mark.timeout(0)]

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self) -> None:
        with as_usage_error():
            _ = self.jobs

    def pytest_report_header(self) -> list[str]:
        return [*map(self._header, self.runs), *self.notices]

    def _header(self, run: AgentRun) -> str:
        harness, isolation = run.setup.harness, run.setup.isolation
        if self.settings.all_remote:
            isolation = self.settings.isolation[run.label]
        header = (
            f"nurb: harness {harness.name}, model {harness.model_label}, effort "
            f"{harness.effort_label}, isolation {isolation}, "
            f"up to {self.settings.timeout_s:g} s a session"
        )
        shard = [f"shard {self.settings.shard}"] if self.settings.shard else []
        return ", ".join([header, *run.setup.variant.names, *shard])

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> pytest.CollectReport | None:
        if not isinstance(collector, pytest.Session):
            return None
        # A fixed id, so that a trial is called the same from a checkout and from a wheel.
        path = Path(__file__).with_name("trials.py")
        module = pytest.Module.from_parent(collector, path=path, name=MODULE_ID, nodeid=MODULE_ID)
        return pytest.CollectReport(collector.nodeid, "passed", None, [module])

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Function]) -> None:
        """After `-k`, apply `-m`, `--shard`, and last `--lf`, which differs between machines."""
        expression = self.config.getoption("markexpr")
        jobs = {item: Job.of(item) for item in items}
        tasks = {t.name: chosen_stages(expression, {t.kind, t.suite}) for t in self.settings.tasks}
        kept = [item for item in items if tasks[jobs[item].trial.key.task]]
        self.selection = [jobs[item] for item in kept]
        if shard := self.settings.shard:
            # Each agent's own, so that a sweep's shard is that of the agent run by itself.
            keys = {run: [t.key for t in trials_of(run, self.selection)] for run in self.runs}
            shares = {run: shard.share(keys[run]) for run in self.runs}
            kept = [item for item in kept if jobs[item].trial.key in shares[jobs[item].run]]
        self.share = [jobs[item] for item in kept]
        if self.only_failed:
            # pytest's own record mixes the failures of every model, so it must not filter too.
            self.config.option.lf = False
            chosen = (job for job in self.jobs if tasks[job.trial.key.task])
            faults = (str(job) in self.last_failed for job in chosen)
            if any(faults) or self.config.option.last_failed_no_failures == "none":
                kept = [item for item in kept if str(jobs[item]) in self.last_failed]
        if dropped := set(items) - set(kept):
            self.config.hook.pytest_deselected(items=[item for item in items if item in dropped])
            items[:] = kept

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        """More shards than trials is no fault, though a selection of none still is."""
        empty_shard = self.selection and not self.share
        if empty_shard and session.exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
            session.exitstatus = pytest.ExitCode.OK

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Function
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if report.when == "call" and (result := item.stash.get(RESULT, None)):
            stages = asserted_stages(item)
            TrialReport(row=result.row, reused=result.reused, asserted=stages).attach(report)
        return report
