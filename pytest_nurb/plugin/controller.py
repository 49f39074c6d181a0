"""The controller's side of running trials: getting ready, and looking after xdist's workers."""

import signal
import threading
from collections import Counter
from collections.abc import Generator, Sequence
from typing import Any

import pytest

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.plugin.benchmark import Benchmark
from pytest_nurb.plugin.settings import as_usage_error
from pytest_nurb.runs.shards import note_shard
from pytest_nurb.runtime import confinement
from pytest_nurb.trial.agents import AgentRun, Job, trials_of
from pytest_nurb.trial.coordinator import SharedState
from pytest_nurb.trial.coordinator_socket import CoordinatorServer
from pytest_nurb.trial.preflight import check_agent, check_output, check_runtime, finished_sessions
from pytest_nurb.trial.run_setup import Trial

COORDINATOR = "nurb_coordinator"
_CRASHES = 2


class Controller:
    def __init__(self, benchmark: Benchmark, shared: SharedState) -> None:
        self.benchmark, self.shared = benchmark, shared
        self.notices = benchmark.notices
        self.prepares_late = bool(benchmark.settings.shard) or benchmark.settings.any_remote
        self.failures = 0
        self.server: CoordinatorServer | None = None
        self.crashes: Counter[str] = Counter()

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self) -> None:
        if threading.current_thread() is threading.main_thread():
            self._end_on(signal.SIGTERM)
            self._end_on(signal.SIGHUP)
        if not self.prepares_late:
            with as_usage_error():
                self._prepare(self.benchmark.jobs)

    @pytest.hookimpl(wrapper=True)
    def pytest_collection(self, session: pytest.Session) -> Generator[None, object, object]:
        """Only now are a shard's trials known, and have remote workers given back what they held.

        xdist starts no trial before this is over.
        """
        collected = yield
        benchmark = self.benchmark
        if self.prepares_late:
            if self.server:  # xdist leaves collecting to its workers
                session.perform_collect()
            with as_usage_error():
                self._prepare(benchmark.share)
                for run in benchmark.runs:
                    keys = [trial.key for trial in trials_of(run, benchmark.selection)]
                    if (shard := benchmark.settings.shard) and (keys or run.alone):
                        note_shard(run.setup.folder, shard, keys)
        return collected

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        self.server = self.server or CoordinatorServer(self.shared)
        node.workerinput[COORDINATOR] = self.server.address

    @pytest.hookimpl(optionalhook=True)
    def pytest_handlecrashitem(self, crashitem: str, report: Any, sched: Any) -> None:
        """Give a dead worker's trial to another, which keeps the session if it had finished."""
        self.shared.doing(crashitem.partition("[")[2].removesuffix("]"), None)
        self.crashes[crashitem] += 1
        if self.crashes[crashitem] <= _CRASHES and hasattr(sched, "pending"):
            sched.mark_test_pending(crashitem)
            report.outcome = "rerun"

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """Under -x, xdist would still let each worker start the trial that it holds."""
        self.failures += report.failed
        if self.server and 0 < (self.benchmark.config.getoption("maxfail") or 0) <= self.failures:
            self.shared.stop("--maxfail was reached")

    def pytest_report_teststatus(self, report: Any) -> tuple[str, str, str] | None:
        return ("", "", "") if report.outcome == "rerun" else None

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self) -> Generator[None, object, object]:
        try:
            return (yield)
        finally:
            self.pytest_unconfigure()

    def pytest_unconfigure(self) -> None:
        if self.server:
            self.server.close()

    def _prepare(self, jobs: Sequence[Job]) -> None:
        """Every agent is checked before any is paid for."""
        for run in self.benchmark.runs:
            try:
                if (trials := trials_of(run, jobs)) or run.alone:
                    self._prepare_agent(run, trials)
            except (BadInput, MeasurementFailed) as error:
                raise BadInput(self.shared.coordinators[run.label].named(str(error))) from error

    def _prepare_agent(self, run: AgentRun, trials: Sequence[Trial]) -> None:
        setup, harness = run.setup, run.setup.harness
        coordinator = self.shared.coordinators[run.label]
        sessions = finished_sessions(setup, trials)
        paying = len(sessions) < len(trials) and not harness.free
        if paying_here := paying and not self.benchmark.settings.all_remote:
            now = harness.version()  # a missing CLI is reported before the runtime is installed
        runtime = setup.variant.runtime()
        if paying_here:
            for notice in check_agent(setup, runtime):
                coordinator.notify(notice)
            if harness.renews_login():
                coordinator.space_starts()
            if others := sorted({each.harness_version for each in sessions} - {now}):
                self.notices.append(
                    f"{harness.name} is now {now}. Finished sessions keep their own version "
                    f"({', '.join(others)}), and rows of different versions do not pool."
                )
        check_output(setup)
        if paying:
            for notice in check_runtime(setup, runtime, coordinator.grader):
                coordinator.notify(notice)
            if not confinement.mechanism():
                self.notices.append(
                    "Without Landlock or the macOS sandbox, a part's build can read and write "
                    "your files."
                )
        for session in sessions:
            coordinator.record(session)
        for error in setup.failed_sessions(trials):
            coordinator.record(error)

    def _end_on(self, number: int) -> None:
        """Just as on Ctrl-C, so that what was running is kept and the table is printed."""

        def restore() -> None:
            signal.signal(number, signal.SIG_DFL)

        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
            self.benchmark.config.add_cleanup(restore)
